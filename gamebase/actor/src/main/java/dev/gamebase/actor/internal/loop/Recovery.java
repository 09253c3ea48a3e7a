package dev.gamebase.actor.internal.loop;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Leases;
import dev.gamebase.ports.internal.Metrics;
import dev.gamebase.ports.internal.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds a room from what Redis holds, or decides that it has to end. */
final class Recovery {
    /**
     * After this many deaths in a row, the machine is told to end the room before it sees the event that kills its
     * actors.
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
     */
    record Recovered(Room room, List<AddressedMessage> unsent, boolean unsaved, boolean abort) {}

    private final Actor.Services services;
    private final Room.Environment environment;
    private final RoomId id;
    private final Leases.Stored stored;
    private final boolean foreignJournal;

    Recovery(Actor.Services services, Room.Environment environment, Leases.Granted granted, boolean foreignJournal) {
        this.services = services;
        this.environment = environment;
        this.id = granted.lease().room();
        this.stored = granted.stored();
        this.foreignJournal = foreignJournal;
    }

    Recovered recover() {
        if (stored.deaths() > 0) {
            LOG.warn(
                    "Taking over from an actor that died; {} passes to reapply",
                    stored.journal().size());
            services.metrics().record(Metrics.Metric.TAKEOVERS, 1);
        }
        if (foreignJournal && !stored.journal().isEmpty()) {
            return failed("the version of the code that wrote its journal no longer exists");
        }
        if (stored.deaths() >= DEATHS_BEFORE_FAILURE) {
            return failed("it has killed " + stored.deaths() + " actors in a row");
        }
        try {
            if (stored.checkpoint().isEmpty()) {
                Room room = Room.open(id, Json.read(stored.start()), stored.createdAt(), environment);
                return new Recovered(room, List.of(), true, mustAbort());
            }
            return reapplyJournal(Room.restore(id, stored.checkpoint(), environment));
        } catch (RuntimeException e) {
            return failed("its state cannot be restored: " + e.getMessage());
        }
    }

    private Recovered reapplyJournal(Room.Restored restored) {
        Room room = restored.room();
        List<AddressedMessage> unsent = new ArrayList<>(restored.unsent());
        for (String entry : stored.journal()) {
            Pass pass = Json.read(entry, Pass.class);
            Room.Played again = room.reapply(pass);
            if (pass.seq() > stored.sent()) {
                unsent.addAll(again.effects().outgoing());
            }
        }
        if (room.hasDiverged()) {
            LOG.error("Reapplying the journal sent other frames than the first run did: the game is not deterministic."
                    + " Run it under the test kit's determinism check to find the field");
        }
        unsent.removeIf(message -> message.seq() <= stored.sent());
        // A commit clears the count of deaths, so the first one after a death must prove that the state can be saved.
        return new Recovered(room, unsent, stored.deaths() > 0, mustAbort());
    }

    private boolean mustAbort() {
        if (stored.deaths() >= DEATHS_BEFORE_ABORT) {
            LOG.error("The room ends with an error: an event has killed its actor {} times running", stored.deaths());
            return true;
        }
        if (stored.chain() > services.settings().number(Setting.MAX_CHAIN)) {
            LOG.error(
                    "The room ends with an error: it started {} successors in a row with no word from a client (actor.maxChain)",
                    stored.chain());
            return true;
        }
        return false;
    }

    private Recovered failed(String why) {
        Map<String, String> connections = services.stores().leases().connections(id);
        Room room = Room.failed(
                id,
                new Room.StoredParts(
                        stored.start(), stored.createdAt(), stored.checkpoint(), stored.seq(), connections),
                environment);
        LOG.error("The room ends with an error: {}", why);
        return new Recovered(room, List.of(), true, true);
    }
}
