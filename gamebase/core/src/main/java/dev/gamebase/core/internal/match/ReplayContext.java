package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.CallGuard;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.Failure;
import dev.gamebase.core.internal.room.GameCall;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/**
 * The context in which a replay is verified. It takes the seed, time and asset URLs from the file, sends nothing, and
 * collects the replay lines that the match writes.
 */
final class ReplayContext implements RoomContext, CallGuard {
    final Deque<String> written = new ArrayDeque<>();
    long now;

    private final JsonNode header;
    private final List<ReplayFile.Line> lines;

    /** The index of the line that the match should write next. The header comes before the first. */
    private int next = -1;

    private final Set<String> connectedAtStart = new HashSet<>();
    private final Deque<String> assetUrls = new ArrayDeque<>();

    ReplayContext(ReplayFile file) {
        header = file.header();
        lines = file.decisive();
        now = header.path("startedAt").asLong();
        header.path("connected").forEach(id -> connectedAtStart.add(id.asText()));
        for (ReplayFile.Line line : file.events()) {
            if (line.kind().equals("asset")) {
                assetUrls.add(line.json().path("url").asText());
            }
        }
    }

    @Override
    public String roomId() {
        return header.path("gameId").asText();
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public boolean isConnected(String memberId) {
        return connectedAtStart.contains(memberId);
    }

    @Override
    public boolean isReliable(String memberId) {
        return true;
    }

    @Override
    public long lastHeard(String memberId) {
        return now;
    }

    @Override
    public String freshSeed() {
        return header.path("seed").asText();
    }

    @Override
    public String assetUrl(String game, String name, long expiresAt, long nonce) {
        return assetUrls.isEmpty() ? "" : assetUrls.removeFirst();
    }

    @Override
    public void replay(String line) {
        if (!line.startsWith("{\"e\":\"" + ReplayWriter.THREW + "\"")) {
            written.add(line);
            next++;
        }
    }

    @Override
    public CallGuard guard() {
        return this;
    }

    /** Leaves out the call that the file's next line names as failed. */
    @Override
    public @Nullable Failure begin(GameCall call) {
        if (next < 0 || next >= lines.size()) {
            return null;
        }
        ReplayFile.Line line = lines.get(next);
        return line.kind().equals(ReplayWriter.FAILED) && line.call().equals(call) ? line.failure() : null;
    }

    @Override
    public boolean isRepeating() {
        return true;
    }

    @Override
    public Logger log() {
        return NOPLogger.NOP_LOGGER;
    }

    @Override
    public void seat() {}

    @Override
    public void unseat(String memberId) {}

    @Override
    public void send(Collection<String> memberIds, OutboundMessage message) {}

    @Override
    public void view(Collection<String> memberIds, OutboundMessage view, long tick) {}

    @Override
    public void forgetViews() {}

    @Override
    public void drop(String memberId, String reason) {}

    @Override
    public void recordMatch(JsonNode record) {}

    @Override
    public void chore(ChoreKind kind, JsonNode data) {}

    @Override
    public void addChore(ChoreKind kind, JsonNode data, Duration patience) {}

    @Override
    public void ticksDropped(long count) {}
}
