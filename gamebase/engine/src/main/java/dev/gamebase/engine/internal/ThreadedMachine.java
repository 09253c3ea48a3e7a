package dev.gamebase.engine.internal;

import dev.gamebase.core.internal.room.RoomMachine;

/** Rules whose state is on the heap. Their room neither sleeps nor moves to another Lambda until they have ended. */
public interface ThreadedMachine extends RoomMachine {
    /** The field that marks the checkpoint of such a machine. */
    String MARK = "gameMain";

    /** The actor is gone: stop every thread. */
    void abandon();
}
