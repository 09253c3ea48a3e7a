package dev.gamebase.routes.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.match.IgnoredOptions;
import dev.gamebase.core.internal.match.MatchStart;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.History;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts invited matches, each at most once. */
public final class MatchStarter {
    /** The match that a start event named, whether that event was its first, and what in it was ignored. */
    public record Started(String gameId, boolean created, List<String> warnings) {}

    private static final Logger LOG = LoggerFactory.getLogger(MatchStarter.class);

    private final GameCatalog catalog;
    private final RoomClient rooms;
    private final History history;
    private final Settings settings;

    public MatchStarter(GameCatalog catalog, RoomClient rooms, History history, Settings settings) {
        this.catalog = catalog;
        this.rooms = rooms;
        this.history = history;
        this.settings = settings;
    }

    /**
     * Creates the room and wakes its actor.
     *
     * @throws Refusal for a bad event, with the reason
     */
    public Started start(JsonNode event) {
        MatchStart start = MatchStart.parse(event, catalog::defaults, defaultGame(), settings.usesGateway());
        List<String> warnings = IgnoredOptions.warnings(event, start);
        // An event that is sent without waiting gets no answer, so the log has the warnings too.
        warnings.forEach(warning -> LOG.warn("In the start event of {}, {}", start.gameId(), warning));
        // Redis forgets an ended room after a day; the history remembers it for longer.
        if (history.match(start.gameId()).isPresent()) {
            return new Started(start.gameId(), false, warnings);
        }
        List<String> members = start.members().stream()
                .filter(member -> !member.bot())
                .map(Member::id)
                .toList();
        return new Started(
                start.gameId(), rooms.start(RoomId.match(start.gameId()), start.toJson(), members), warnings);
    }

    private String defaultGame() {
        String named = settings.text(Setting.DEFAULT_GAME);
        List<String> all = catalog.names();
        return named.isEmpty() && all.size() == 1 ? all.get(0) : named;
    }
}
