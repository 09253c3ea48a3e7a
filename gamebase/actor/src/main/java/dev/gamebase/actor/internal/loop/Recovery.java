package dev.gamebase.actor.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Failure;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Leases;
import dev.gamebase.ports.internal.Metrics;
import dev.gamebase.ports.internal.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds a room from what Redis holds, or decides that it has to end. */
final class Recovery {
    /** After this many deaths in a row, events are committed one by one, to find the one that is to blame. */
    static final int DEATHS_BEFORE_SINGLE_STEPS = 2;

    /**
     * After this many deaths in a row, the match ends before it sees the event that kills its actors. If there is no
     * match, or ending it kills an actor too, the whole room ends.
     */
    static final int DEATHS_BEFORE_ABORT = 3;

    /** After this many deaths, the room ends without calling the game, because ending it normally has crashed too. */
    static final int DEATHS_BEFORE_FAILURE = 5;

    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    /**
     * A room that is ready to play.
     *
     * @param unsent frames that were committed and may not have gone out
     * @param unsaved whether the first commit must be a checkpoint
     * @param hung the pass that must be played first
     */
    record Recovered(
            Room room,
            List<AddressedMessage> unsent,
            boolean unsaved,
            Event.@Nullable Abort abort,
            @Nullable HungPass hung) {}

    /** This code cannot read the room, and the version that wrote it may still exist. */
    @SuppressWarnings("serial")
    static final class Unreadable extends RuntimeException {
        Unreadable(RuntimeException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Actor.Services services;
    private final Room.Environment environment;
    private final RoomId id;
    private final Leases.Stored stored;
    private final List<Leases.Entry> inbox;
    private final boolean writerIsGone;
    private final boolean foreignJournal;

    Recovery(Actor.Services services, Room.Environment environment, Leases.Granted granted, boolean writerIsGone) {
        this.services = services;
        this.environment = environment;
        this.id = granted.lease().room();
        this.stored = granted.stored();
        this.inbox = granted.head().entries();
        this.writerIsGone = writerIsGone;
        this.foreignJournal = writerIsGone && !stored.journal().isEmpty();
    }

    Recovered recover() {
        if (stored.deaths() > 0) {
            LOG.warn(
                    "Taking over from an actor that died; {} passes to reapply",
                    stored.journal().size());
            services.metrics().record(Metrics.Metric.TAKEOVERS, 1);
        }
        if (stored.deaths() >= DEATHS_BEFORE_FAILURE) {
            return failed("it has killed " + stored.deaths() + " actors in a row");
        }
        try {
            if (stored.checkpoint().isEmpty()) {
                return open();
            }
            return reapplyJournal(Room.restore(id, stored.checkpoint(), environment));
        } catch (RuntimeException e) {
            if (!writerIsGone && !stored.writer().isEmpty()) {
                throw new Unreadable(e);
            }
            return failed("its state cannot be restored"
                    + (writerIsGone ? ", and the version that wrote it no longer exists: " : ": ") + e.getMessage());
        }
    }

    private Recovered open() {
        // Before the first checkpoint, a journal can hold only passes that hung.
        HungPass hung = stored.journal().stream()
                .flatMap(entry -> HungPass.of(Json.read(entry)).stream())
                .reduce((earlier, later) -> later)
                .orElse(null);
        Pass earlier = hung == null ? Pass.of(List.of(), 0) : hung.hung();
        Room room = Room.open(id, Json.read(stored.start()), stored.createdAt(), environment, earlier);
        return new Recovered(room, List.of(), true, abort(room), hung);
    }

    private Recovered reapplyJournal(Room.Restored restored) {
        Room room = restored.room();
        List<AddressedMessage> unsent = new ArrayList<>(restored.unsent());
        HungPass hung = null;
        for (String text : stored.journal()) {
            JsonNode entry = Json.read(text);
            hung = HungPass.of(entry).orElse(null);
            if (hung != null) {
                continue;
            }
            Pass pass = Json.convert(entry, Pass.class);
            Room.Played again = room.reapply(pass);
            if (foreignJournal && (pass.hash() == null || room.hasDiverged())) {
                return failed("the version of the code that wrote its journal no longer exists, and this one "
                        + (pass.hash() == null ? "cannot verify that journal" : "sends other messages"));
            }
            if (pass.seq() > stored.sent()) {
                unsent.addAll(again.effects().outgoing());
            }
        }
        if (foreignJournal) {
            LOG.info("The version that wrote the journal no longer exists. This one sends the same, and goes on");
        }
        // An actor of 0.1.0 may have sent the checkpoint's frames under the room's numbers, and committed nothing.
        boolean renumbered = !stored.writer().isEmpty() && !restored.unsent().isEmpty();
        if (renumbered) {
            room.skipUsedNumbers();
        }
        unsent.removeIf(message -> message.seq() <= stored.sent());
        // A commit clears the count of deaths, so the first one after a death must prove that the state can be saved.
        boolean unsaved = stored.deaths() > 0 || foreignJournal || hung != null || renumbered || room.hasDiverged();
        return new Recovered(room, unsent, unsaved, abort(room), hung);
    }

    /** Returns the input that none of the dead actors got past, if it is for the game. */
    private Event.@Nullable Input suspect() {
        return !inbox.isEmpty()
                        && Json.read(inbox.get(0).event(), Event.class) instanceof Event.Input input
                        && !input.type().startsWith("lobby.")
                ? input
                : null;
    }

    private Event.@Nullable Abort abort(Room room) {
        if (stored.deaths() == DEATHS_BEFORE_ABORT && room.machine().gameState() != null) {
            String why = "An event has killed " + stored.deaths() + " actors in a row, which ends the match";
            return new Event.Abort(Failure.crash(why), suspect());
        }
        if (stored.deaths() >= DEATHS_BEFORE_ABORT) {
            LOG.error("The room ends with an error: an event has killed its actor {} times running", stored.deaths());
            return new Event.Abort();
        }
        if (stored.chain() > services.settings().number(Setting.MAX_CHAIN)) {
            LOG.error(
                    "The room ends with an error: it started {} successors in a row with no word from a client (actor.maxChain)",
                    stored.chain());
            return new Event.Abort();
        }
        return null;
    }

    private Recovered failed(String why) {
        Map<String, String> connections = services.stores().leases().connections(id);
        Room room = Room.failed(
                id,
                new Room.StoredParts(
                        stored.start(), stored.createdAt(), stored.checkpoint(), stored.seq(), connections),
                environment);
        LOG.error("The room ends with an error: {}", why);
        return new Recovered(room, List.of(), true, new Event.Abort(), null);
    }
}
