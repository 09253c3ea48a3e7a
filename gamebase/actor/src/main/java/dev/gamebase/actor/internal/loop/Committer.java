package dev.gamebase.actor.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.gamebase.actor.internal.outbox.Outbox;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Changes;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.Pass.Timed;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.ThreadedMachine;
import dev.gamebase.engine.internal.check.DeterminismCheck;
import dev.gamebase.ports.internal.Leases;
import dev.gamebase.ports.internal.Leases.Commit;
import dev.gamebase.ports.internal.Leases.Entry;
import dev.gamebase.ports.internal.Metrics;
import dev.gamebase.ports.internal.Transport;
import dev.gamebase.ports.internal.settings.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the room and Redis in step: it applies a pass, commits it, and only then sends its messages. */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

    /**
     * A longer journal is replaced by a checkpoint, unless the checkpoint is larger still. This bounds a takeover's
     * work.
     */
    private static final int MAX_JOURNAL_CHARS = 512 << 10;

    /**
     * A due checkpoint waits this long for a pause between passes. After that it is written with a pass, which it
     * delays.
     */
    private static final int OVERDUE_MILLIS = 1000;

    private record Pending(Commit commit, @Nullable Effects effects, boolean hasPosts, long oldestInput) {}

    private final Actor.Services services;
    private final LoopRuntime runtime;
    private final Room room;
    private final Outbox outbox;
    private final @Nullable DeterminismCheck check;
    private final long checkpointMillis;

    private Leases.Lease lease;
    private @Nullable Pending pending;
    private @Nullable Entry lastApplied;
    private boolean unsaved;
    private boolean closed;
    private long journalChars;
    private long checkpointChars;
    private long checkpointAt;

    Committer(
            Actor.Services services,
            LoopRuntime runtime,
            Room.Environment environment,
            Leases.Granted granted,
            Recovery.Recovered recovered,
            Outbox outbox) {
        this.services = services;
        this.runtime = runtime;
        this.lease = granted.lease();
        this.room = recovered.room();
        this.outbox = outbox;
        this.unsaved = recovered.unsaved();
        this.checkpointMillis = services.settings().number(Setting.CHECKPOINT_SECONDS) * 1000L;
        this.journalChars =
                granted.stored().journal().stream().mapToLong(String::length).sum();
        this.checkpointAt = runtime.millis() + checkpointMillis;
        this.check = services.settings().flag(Setting.CHECK_DETERMINISM) && !(room.machine() instanceof ThreadedMachine)
                ? new DeterminismCheck(lease.room(), environment, finding -> LOG.error("{}", finding))
                : null;
        if (check != null && !granted.stored().checkpoint().isEmpty()) {
            check.afterRestore(room);
        }
    }

    Leases.Lease lease() {
        return lease;
    }

    @Nullable
    Entry lastApplied() {
        return lastApplied;
    }

    /**
     * Returns whether a commit waits for {@link #commit}. Nothing else may happen to the room until it has been stored.
     */
    boolean hasPending() {
        return pending != null;
    }

    boolean isUnsaved() {
        return unsaved;
    }

    boolean hasJournal() {
        return journalChars > 0;
    }

    boolean isCheckpointDue(long now) {
        return now >= checkpointAt && hasJournal();
    }

    /** Applies the entries and the actor's own events, and returns whether any came from a client or the backend. */
    boolean apply(List<Entry> entries, List<Timed> ownEvents, long horizon) {
        List<Timed> events = new ArrayList<>(entries.size() + ownEvents.size());
        boolean heard = false;
        long time = 0;
        for (Entry entry : entries) {
            Event event = Json.read(entry.event(), Event.class);
            heard |= !(event instanceof Event.Nudge || event instanceof Event.Silent || event instanceof Event.Heard);
            // Redis's clock can step back, but the events must keep the inbox's order.
            time = Math.max(time, entry.time());
            events.add(new Timed(time, event));
            lastApplied = entry;
        }
        if (!ownEvents.isEmpty()) {
            events.addAll(ownEvents);
            events.sort(Comparator.comparingLong(Timed::time));
        }
        Room.Played played = room.play(events, horizon);
        if (check != null) {
            check.afterPass(room, played);
        }
        String pass = Json.write(played.pass());
        journalChars += pass.length();
        boolean ends = room.machine().ended() && !closed;
        boolean saves = unsaved
                || ends
                || played.effects().diverged()
                || runtime.millis() >= checkpointAt + OVERDUE_MILLIS
                || journalChars > Math.max(MAX_JOURNAL_CHARS, checkpointChars);
        Effects effects = played.effects();
        String checkpoint = saves ? checkpoint(effects.outgoing()) : "";
        String summary = ends ? Json.write(room.machine().summary()) : "";
        long sent = outbox.sentThrough();
        Optional<List<Transport.Post>> posts = outbox.reserve(effects.outgoing(), effects.receipts());
        Commit commit = new Commit(
                pass,
                checkpoint,
                entries.isEmpty() ? null : lastApplied,
                heard,
                effects.changes(),
                room.seq(),
                sent,
                summary,
                posts.orElse(List.of()));
        closed |= ends;
        pending = new Pending(
                commit, effects, posts.isPresent(), heard ? entries.get(0).time() : 0);
        if (heard) {
            services.metrics().record(Metrics.Metric.INBOX_DEPTH, entries.size());
        }
        return heard;
    }

    /** Prepares a commit that renews the lease, learns the time and reads the inbox. */
    void renew() {
        prepare("");
    }

    void save() {
        prepare(checkpoint(List.of()));
    }

    /** Sends the pending commit. If that throws, it stays pending, and sending it again is safe. */
    Leases.Committed commit() {
        Pending sent = requireNonNull(pending);
        Leases.Committed outcome = services.stores().leases().commit(lease, sent.commit());
        pending = null;
        if (outcome instanceof Leases.Done done) {
            if (!sent.commit().isRenewal()) {
                lease = lease.next();
            }
            Effects effects = sent.effects();
            if (effects != null) {
                long seq = sent.commit().seq();
                if (sent.hasPosts()) {
                    outbox.committed(done.sent() >= seq, seq);
                } else {
                    outbox.send(effects.outgoing(), effects.receipts(), seq);
                }
                if (effects.ticksDropped() > 0) {
                    services.metrics().record(Metrics.Metric.TICK_OVERRUNS, effects.ticksDropped());
                }
            }
            if (sent.oldestInput() != 0) {
                services.metrics()
                        .record(Metrics.Metric.INPUT_LATENCY, done.head().nowMicros() / 1000 - sent.oldestInput());
            }
        } else if (sent.hasPosts()) {
            outbox.withdraw();
        }
        return outcome;
    }

    private void prepare(String checkpoint) {
        pending = new Pending(
                new Commit(
                        "", checkpoint, null, false, Changes.none(), room.seq(), outbox.sentThrough(), "", List.of()),
                null,
                false,
                0);
    }

    private String checkpoint(List<AddressedMessage> fresh) {
        List<AddressedMessage> unsent = outbox.unsent();
        unsent.addAll(fresh);
        String checkpoint = room.save(unsent);
        unsaved = false;
        journalChars = 0;
        checkpointChars = checkpoint.length();
        checkpointAt = runtime.millis() + checkpointMillis;
        return checkpoint;
    }
}
