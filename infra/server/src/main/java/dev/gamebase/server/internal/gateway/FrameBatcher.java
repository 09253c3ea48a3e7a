package dev.gamebase.server.internal.gateway;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Joins a reliable client's waiting frames into one JSON array, which the routes treat as the same messages. */
final class FrameBatcher {
    private static final int MAX_MESSAGES = 128;
    /** A batch of this length fits the frame limit even at three bytes a character. */
    private static final int MAX_CHARS = 10_000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(32).build())
            .build();

    private FrameBatcher() {}

    /** Removes the first frame and, if they may be joined, as many of the next as fit with it. An array, which a client sends when it resends, stays apart. */
    static List<String> take(Deque<String> frames, boolean batching) {
        List<String> taken = new ArrayList<>(batching ? Math.min(frames.size(), MAX_MESSAGES) : 1);
        int chars = 0;
        do {
            chars += frames.element().length();
            taken.add(frames.remove());
        } while (batching
                && !frames.isEmpty()
                && !taken.get(0).startsWith("[")
                && !frames.element().startsWith("[")
                && taken.size() < MAX_MESSAGES
                && chars + frames.element().length() <= MAX_CHARS);
        return taken;
    }

    /** Leaves the frames apart unless each is one well-formed object, so that a bad one spoils no other. */
    static List<String> join(List<String> frames) {
        return frames.size() > 1 && frames.stream().allMatch(FrameBatcher::isOneObject)
                ? List.of("[" + String.join(",", frames) + "]")
                : frames;
    }

    private static boolean isOneObject(String frame) {
        try (JsonParser parser = JSON.createParser(frame)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }
}
