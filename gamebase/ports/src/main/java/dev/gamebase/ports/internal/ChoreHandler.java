package dev.gamebase.ports.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.engine.internal.RoomId;

/** Does one kind of a room's chores, off the loop's thread. It must be safe to repeat: an exception has it retried. */
@FunctionalInterface
public interface ChoreHandler {
    void run(RoomId room, JsonNode data);
}
