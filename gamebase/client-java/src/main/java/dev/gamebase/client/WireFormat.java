package dev.gamebase.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;

/** Encodes and parses frames within the protocol's limits. */
final class WireFormat {
    static final ObjectMapper JSON = new ObjectMapper();
    static final long RESEND_MILLIS = 1000;
    static final long TIMEOUT_MILLIS = 10_000;
    /** The most messages in one frame. It is small enough to pass the server's rate limit in one piece. */
    static final int BATCH = 32;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_FRAME_BYTES = 32 * 1024;
    /** An input must leave room in its frame for the inputSeq field. */
    private static final int MAX_INPUT_BYTES = MAX_FRAME_BYTES - 64;

    private WireFormat() {}

    /** Returns a missing node for what is not JSON. */
    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    static String encode(JsonNode message) {
        String type = message.path("type").asText();
        if (!message.path("type").isTextual() || type.isEmpty() || message.has("inputSeq")) {
            throw new GamebaseException(
                    "INVALID_PAYLOAD", "A message needs a type, and may not have an inputSeq", type, null);
        }
        if (type.startsWith("sys.")) {
            throw new GamebaseException("RESERVED_TYPE", "The client sends sys.* by itself", type, null);
        }
        if (isDeeperThan(message, MAX_DEPTH)) {
            throw new GamebaseException(
                    "INVALID_PAYLOAD", "A message may nest at most " + MAX_DEPTH + " deep", type, null);
        }
        String text = message.toString();
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > MAX_INPUT_BYTES) {
            throw new GamebaseException(
                    "MESSAGE_TOO_LARGE",
                    "The message has " + bytes + " bytes; the limit is " + MAX_INPUT_BYTES,
                    type,
                    null);
        }
        if (parse(text).isMissingNode()) {
            throw new GamebaseException("INVALID_PAYLOAD", "The message holds too long a number", type, null);
        }
        return wellFormed(text);
    }

    /** Joins messages into as few frames as the limits allow. */
    static List<String> frames(List<String> texts) {
        List<String> frames = new ArrayList<>();
        for (int from = 0, to = 0; from < texts.size(); from = to) {
            int bytes = 1;
            do {
                bytes += size(texts.get(to++));
            } while (to < texts.size() && to - from < BATCH && bytes + size(texts.get(to)) < MAX_FRAME_BYTES);
            frames.add(to - from == 1 ? texts.get(from) : "[" + String.join(",", texts.subList(from, to)) + "]");
        }
        return frames;
    }

    private static boolean isDeeperThan(JsonNode node, int depth) {
        if (depth == 0) {
            return node.isContainerNode();
        }
        for (JsonNode child : node) {
            if (isDeeperThan(child, depth - 1)) {
                return true;
            }
        }
        return false;
    }

    private static int size(String text) {
        return text.getBytes(UTF_8).length + 1;
    }

    /**
     * Replaces unpaired surrogates. One would fail the JDK's socket, and every new socket too when the input is resent.
     */
    private static String wellFormed(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }

    /** Adds a number to the text of a message, which is a JSON object that has a field already. */
    static String withField(String message, String name, long value) {
        return message.substring(0, message.length() - 1) + ",\"" + name + "\":" + value + "}";
    }
}
