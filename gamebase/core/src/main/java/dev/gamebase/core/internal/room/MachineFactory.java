package dev.gamebase.core.internal.room;

import com.fasterxml.jackson.databind.JsonNode;

/** Makes the machines of one kind of room. */
public interface MachineFactory {
    /**
     * Opens a room at {@link RoomContext#now}. {@code start} holds every deployment setting that the machine depends
     * on, so that reapplying a journal gives the same result in any environment.
     */
    RoomMachine open(JsonNode start, RoomContext room);

    /** Continues from {@link RoomMachine#save} without any effect, or throws with the reason why it cannot. */
    RoomMachine restore(JsonNode saved, RoomContext room);
}
