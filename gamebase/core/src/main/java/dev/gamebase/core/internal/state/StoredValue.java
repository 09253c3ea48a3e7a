package dev.gamebase.core.internal.state;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * An object as it is stored.
 *
 * @param json its fields as plain JSON, which is what {@code Game.migrate} gets and all that 0.1.0 reads
 * @param exact what that JSON leaves out, by JSON pointer: {@code {"/price": "BigDecimal 0.50", "/hands": "EnumMap"}}.
 *     It is empty or missing if there is nothing to add
 * @param needsThisRelease whether 0.1.0 would fail to read it, or change it
 */
public record StoredValue(JsonNode json, JsonNode exact, boolean needsThisRelease) {
    /** Creates a value to be restored. */
    public StoredValue(JsonNode json, JsonNode exact) {
        this(json, exact, false);
    }
}
