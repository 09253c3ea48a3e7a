package dev.gamebase.actor.internal.loop;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.RoomMachine;
import dev.gamebase.engine.internal.Chore;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.RoomId;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a room's chores off the loop's thread. One chore of each kind runs at a time, and is retried until it succeeds.
 */
final class ChoreRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ChoreRunner.class);
    private static final long GIVE_UP_MILLIS = Duration.ofDays(1).toMillis();

    /** After this many failures the room may sleep, and tries again when it wakes. */
    private static final int TRIES_AWAKE = 5;

    private static final class KindState {
        long doneId;
        long notBefore = Long.MIN_VALUE;
        int failures;
        boolean running;
    }

    private final RoomId room;
    private final Actor.Services services;
    private final LoopRuntime runtime;
    private final LoopSignals signals;
    private final Map<ChoreKind, KindState> byKind = new EnumMap<>(ChoreKind.class);

    ChoreRunner(RoomId room, Actor.Services services, LoopRuntime runtime, LoopSignals signals) {
        this.room = room;
        this.services = services;
        this.runtime = runtime;
        this.signals = signals;
    }

    /** Starts the committed chores that can start, and returns when a failed one is due again. */
    synchronized long run(List<Chore> chores, long redisTime) {
        long next = Long.MAX_VALUE;
        for (Chore chore : chores) {
            KindState kindState = byKind.computeIfAbsent(chore.kind(), kind -> new KindState());
            if (kindState.running || chore.id() <= kindState.doneId) {
                continue;
            }
            if (runtime.millis() < kindState.notBefore) {
                next = Math.min(next, kindState.notBefore);
            } else {
                kindState.running = true;
                boolean lastTry = redisTime - chore.createdAt() > GIVE_UP_MILLIS;
                runtime.chores().execute(() -> attempt(chore, kindState, lastTry));
            }
        }
        return next;
    }

    /** Returns whether the room may sleep: no chore is running, and each that is left has failed several times. */
    synchronized boolean canSleep(List<Chore> chores) {
        return !isRunning()
                && chores.stream()
                        .map(chore -> byKind.get(chore.kind()))
                        .allMatch(kindState -> kindState != null && kindState.failures >= TRIES_AWAKE);
    }

    synchronized boolean isRunning() {
        return byKind.values().stream().anyMatch(kindState -> kindState.running);
    }

    /**
     * Returns when a sleeping room should try its chores again. The longer a chore has failed, the longer the room
     * waits.
     */
    static long retryAt(List<Chore> chores, long now) {
        return chores.isEmpty()
                ? RoomMachine.NEVER
                : now + Math.max(15_000, (now - chores.get(0).createdAt()) / 4);
    }

    private void attempt(Chore chore, KindState kindState, boolean lastTry) {
        boolean done = lastTry;

        try {
            perform(chore);
            done = true;
        } catch (RuntimeException e) {
            if (lastTry) {
                LOG.error("{} has failed for a day, and is given up: {}", chore.kind(), e.toString());
            } else {
                LOG.warn("{} failed, and will be tried again: {}", chore.kind(), e.toString());
            }
        } finally {

            finished(chore, kindState, done);
        }
    }

    private synchronized void finished(Chore chore, KindState kindState, boolean done) {
        kindState.running = false;
        if (done) {
            kindState.doneId = chore.id();
            kindState.failures = 0;
            signals.report(new Event.ChoreDone(chore.id()));
        } else {
            kindState.notBefore = runtime.millis() + (100L << Math.min(++kindState.failures, 6));
            runtime.signal().run();
        }
    }

    private void perform(Chore chore) {
        JsonNode data = chore.data();
        switch (chore.kind()) {
            case RECORD_MATCH -> services.history().putMatch(data.path("record"), replay(data));
            case RECORD_LOBBY -> services.history().putLobby(data);
            case CALLBACK, LISTING, SEARCH ->
                requireNonNull(services.chores().get(chore.kind()), "no handler")
                        .run(room, data);
        }
    }

    private @Nullable String replay(JsonNode data) {
        long from = data.path("from").asLong();
        long to = data.path("to").asLong();
        if (!data.path("whole").asBoolean()) {
            LOG.warn("The replay is over 16 MB, so the match is recorded without it");
            return null;
        }
        return from == to
                ? null
                : services.stores().leases().replay(room, from, to).orElse(null);
    }
}
