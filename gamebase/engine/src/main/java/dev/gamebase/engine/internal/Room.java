package dev.gamebase.engine.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.RoomMachine;
import dev.gamebase.engine.internal.Pass.Timed;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A room on one thread: the same checkpoint and passes always give the same state and effects. */
public final class Room {
    /**
     * What a room needs from outside.
     *
     * @param seeds gives 256 random bits in hex
     * @param nudge asks for a pass, from any thread
     */
    public record Environment(
            GameCatalog catalog, AssetLinks assets, Supplier<String> seeds, int heartbeatMillis, Runnable nudge) {}

    /** A pass as the journal keeps it, and what it caused. */
    public record Played(Pass pass, Effects effects) {}

    /** A restored room, with the unsent messages that its checkpoint held. */
    public record Restored(Room room, List<AddressedMessage> unsent) {}

    /**
     * What the store still knows of a room that cannot be restored.
     *
     * @param connections as {@link Changes#connections} describes them
     */
    public record StoredParts(
            String start, long createdAt, String checkpoint, long seq, Map<String, String> connections) {}

    private final EngineState state;
    private final EngineContext context;
    private final RoomMachine machine;
    private final EventDispatcher dispatcher;

    private Room(
            RoomId id, EngineState state, Environment environment, Function<EngineContext, RoomMachine> machineOf) {
        this.state = state;
        this.context = new EngineContext(id, state, environment);
        this.machine = machineOf.apply(context);
        this.dispatcher = new EventDispatcher(id.lobby(), state, context, machine);
    }

    /** Opens a room. What the opening causes belongs to the first pass, which must be committed as a checkpoint. */
    public static Room open(RoomId id, JsonNode start, long createdAt, Environment environment) {
        EngineState state = new EngineState();
        state.createdAt = createdAt;
        state.time = createdAt;
        return new Room(id, state, environment, context -> environment.catalog().open(id, start, context));
    }

    /** Continues from {@link #save}, or throws with the reason why it cannot. */
    public static Restored restore(RoomId id, String checkpoint, Environment environment) {
        Checkpoint saved = Checkpoint.parse(checkpoint);
        Room room = new Room(id, saved.engine(), environment, context -> {
            context.journalSeeds = Collections.emptyIterator();
            return saved.engine().failed
                    ? FailedRoomMachine.ended(saved.machine(), context)
                    : environment.catalog().restore(id, saved.machine(), context);
        });
        room.context.journalSeeds = null;
        return new Restored(room, saved.unsent());
    }

    /**
     * Stands in for a room that cannot be restored: {@link Event.Abort} tells its connections and records the error.
     */
    public static Room failed(RoomId id, StoredParts stored, Environment environment) {
        EngineState state = FailedRoomMachine.rebuildState(stored);
        return new Room(
                id,
                state,
                environment,
                context -> new FailedRoomMachine(
                        id, Json.read(stored.start()), stored.createdAt(), state.seats.keySet(), context));
    }

    /** Applies events, whose times must not fall, and fires what is due up to the horizon. */
    public Played play(List<Timed> events, long horizon) {
        long end = Math.max(
                horizon, events.isEmpty() ? 0 : events.get(events.size() - 1).time());
        Effects effects = run(events, Math.max(end, state.time));
        return new Played(new Pass(events, state.time, effects.seeds, state.seq, true), effects);
    }

    /** Runs a journalled pass again, without logs. Its {@link Pass#seq} differs from the journal's if it diverged. */
    public Played reapply(Pass pass) {
        context.journalSeeds = pass.seeds().iterator();
        context.seating.roomNumbers = !pass.seatSeq();
        try {
            Played played = play(pass.events(), pass.horizon());
            // Even if the pass diverged, a sequence number that clients have seen must not be used again.
            state.seq = Math.max(state.seq, pass.seq());
            if (!pass.seatSeq() || played.pass().seq() != pass.seq()) {
                context.seating.skipUsedNumbers();
            }
            return played;
        } finally {
            context.seating.roomNumbers = false;
            context.journalSeeds = null;
        }
    }

    public String save(List<AddressedMessage> unsent) {
        return Json.write(new Checkpoint(Checkpoint.FORMAT, state, machine.save(), unsent));
    }

    /**
     * Returns the messages that tell every connection that Redis has lost the room. The room cannot be used afterwards.
     */
    public List<AddressedMessage> lose(boolean close) {
        for (Seat seat : List.copyOf(state.seats.values())) {
            context.seating.send(seat, Frames.error(Frames.roomLost(), "", 0, 0));
            if (close) {
                context.seating.drop(seat, "roomLost");
            } else {
                context.seating.unseat(seat);
            }
        }
        return context.effects.outgoing;
    }

    public long time() {
        return state.time;
    }

    public long seq() {
        return state.seq;
    }

    public long nextDeadline() {
        return machine.nextDeadline();
    }

    public List<Chore> chores() {
        return Collections.unmodifiableList(state.chores);
    }

    public RoomMachine machine() {
        return machine;
    }

    private Effects run(List<Timed> events, long horizon) {
        machine.beginPass(horizon);
        for (Timed timed : events) {
            if (!(timed.event() instanceof Event.Abort)) {
                fireUntil(timed.time());
            }
            state.time = Math.max(state.time, timed.time());
            dispatcher.dispatch(timed.event());
        }
        fireUntil(horizon);
        state.time = horizon;
        machine.endPass();
        dispatcher.reportDisconnects();
        context.seating.sendAcks();
        Effects effects = context.effects;
        context.effects = new Effects();
        return effects;
    }

    private void fireUntil(long time) {
        for (long due = machine.nextDeadline(); due <= time; due = machine.nextDeadline()) {
            state.time = Math.max(state.time, due);
            machine.fire();
            dispatcher.reportDisconnects();
        }
    }
}
