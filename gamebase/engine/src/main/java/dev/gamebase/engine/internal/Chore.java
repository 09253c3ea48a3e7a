package dev.gamebase.engine.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.ChoreKind;

/** Work outside the room that has not been reported done. */
public record Chore(long id, ChoreKind kind, JsonNode data, long createdAt) {}
