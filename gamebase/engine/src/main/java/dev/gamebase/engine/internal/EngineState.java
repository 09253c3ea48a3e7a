package dev.gamebase.engine.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** The engine's own part of a checkpoint. The annotations keep the stored names and their order. */
@JsonPropertyOrder({"createdAt", "time", "seq", "seatCount", "choreCount", "wrecked"})
final class EngineState {
    long createdAt;
    long time;
    long seq;
    long seatCount;
    long choreCount;

    /** Whether the machine could not be restored, so that a {@link FailedRoomMachine} stands in for it. */
    @JsonProperty("wrecked")
    boolean failed;

    final LinkedHashMap<String, Seat> seats = new LinkedHashMap<>();
    final ArrayList<Chore> chores = new ArrayList<>();
    ReplayBuffer replay = new ReplayBuffer();
}
