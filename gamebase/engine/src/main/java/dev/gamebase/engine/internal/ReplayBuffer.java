package dev.gamebase.engine.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;

/** Collects a match's replay in pieces, so that a checkpoint does not grow with the length of the match. */
final class ReplayBuffer {
    private static final int PIECE_CHARS = 16 * 1024;
    private static final long MAX_BYTES = 16L << 20;

    private StringBuilder piece = new StringBuilder();
    private long first;
    private long next;
    private long bytes;

    void append(String line, Changes changes) {
        bytes += Frames.utf8Length(line) + 1;
        if (bytes <= MAX_BYTES) {
            piece.append(line).append('\n');
            if (piece.length() >= PIECE_CHARS) {
                cut(changes);
            }
        }
    }

    /** Ends the replay, and returns the data of the chore that records it. */
    JsonNode finish(JsonNode record, Changes changes) {
        cut(changes);
        ObjectNode data = Json.object().put("from", first).put("to", next).put("whole", bytes <= MAX_BYTES);
        first = next;
        bytes = 0;
        return data.set("record", record);
    }

    static void erase(JsonNode data, Changes changes) {
        for (long n = data.path("from").asLong(); n < data.path("to").asLong(); n++) {
            changes.replay().put(n, "");
        }
    }

    private void cut(Changes changes) {
        if (piece.length() > 0) {
            changes.replay().put(next++, piece.toString());
            piece = new StringBuilder();
        }
    }
}
