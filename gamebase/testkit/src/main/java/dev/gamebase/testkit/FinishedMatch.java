package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Replays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the history keeps of a match. */
public final class FinishedMatch {
    private final JsonNode record;
    private final @Nullable String replay;

    FinishedMatch(JsonNode record, @Nullable String replay) {
        this.record = record.deepCopy();
        this.replay = replay;
    }

    /** Returns why it ended. */
    public GameEndReason reason() {
        return Json.convert(record.path("reason"), GameEndReason.class);
    }

    /** Returns the scores of {@link Game#result}, by member id. */
    public Map<String, Long> scores() {
        return Json.convert(record.path("result"), GameResult.class).scores();
    }

    /** Returns the record that {@code GET /matches/{gameId}} would serve. */
    public JsonNode record() {
        return record.deepCopy();
    }

    /**
     * Returns the text of its replay file, for {@link TestKit#verifyReplay}.
     *
     * @throws IllegalStateException if the replay was too large to keep
     */
    public String replay() {
        if (replay == null) {
            throw new IllegalStateException(
                    "The match has no replay: it passed the limit of " + (Replays.MAX_BYTES >> 20) + " MB");
        }
        return replay;
    }

    @Override
    public String toString() {
        return record.toString();
    }
}
