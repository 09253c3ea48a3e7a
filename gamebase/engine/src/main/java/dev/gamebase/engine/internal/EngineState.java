package dev.gamebase.engine.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;

/** The engine's own part of a checkpoint. */
final class EngineState {
    long createdAt;
    long time;
    long seq;
    long seatCount;
    long choreCount;

    /** Whether the rules could not be restored, and a {@link FailedRoomMachine} stands in for them. */
    boolean wrecked;

    final LinkedHashMap<String, Seat> seats = new LinkedHashMap<>();
    final ArrayList<Chore> chores = new ArrayList<>();
    ReplayBuffer replay = new ReplayBuffer();
}
