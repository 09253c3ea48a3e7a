package dev.gamebase.lobby.internal;

import dev.gamebase.core.internal.room.RoomMachine;

/** A concern that waits for a time. */
interface DeadlineSource {
    /** Returns when {@link #fire} is due, or {@link RoomMachine#NEVER}. */
    long deadline();

    void fire();
}
