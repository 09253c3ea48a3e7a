package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.json.WireJson;
import java.time.Instant;

/** A message as a client receives it. */
public final class Frame {
    private final String type;
    private final String payload;
    private final long time;
    private final long tick;

    Frame(String type, String payload, long time, long tick) {
        this.tick = tick;
        this.type = type;
        this.payload = payload;
        this.time = time;
    }

    /** Returns the type, such as {@code view} or {@code error}. */
    public String type() {
        return type;
    }

    /** Returns the payload as JSON. */
    public JsonNode payload() {
        return Json.read(payload);
    }

    /** Returns the payload as one of the game's own types. */
    public <T> T payload(Class<T> payloadType) {
        return WireJson.read(payload, payloadType);
    }

    /** Returns the room's time when it was sent. */
    public Instant time() {
        return Instant.ofEpochMilli(time);
    }

    /** Returns the fixed tick that a view shows, and 0 for any other frame. */
    public long tick() {
        return tick;
    }

    /** Returns the type and the payload's JSON text. */
    @Override
    public String toString() {
        return type + " " + payload;
    }
}
