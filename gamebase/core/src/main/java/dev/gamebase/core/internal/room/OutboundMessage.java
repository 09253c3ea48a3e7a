package dev.gamebase.core.internal.room;

import dev.gamebase.core.internal.json.Json;

/** A message, serialised once for all its recipients. The payload is JSON text. */
public record OutboundMessage(String type, String payload) {
    /**
     * The largest payload, in UTF-8 bytes, that a plain connection can get: a 32 KB frame less the fields around the
     * payload.
     */
    public static final int MAX_PLAIN_BYTES = 32_000 - 256;

    /** The largest message that a client puts together from parts, with the fields around its payload. */
    public static final int MAX_MESSAGE_BYTES = 512 * 1024;

    /** The largest payload that is sure to fit such a message. */
    public static final int MAX_BYTES = MAX_MESSAGE_BYTES - 256;

    public static OutboundMessage of(String type, Object payload) {
        return new OutboundMessage(type, Json.write(payload));
    }
}
