package dev.gamebase.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The inputs that the room has not confirmed. The first has the number after the last confirmed one. */
final class PendingInputs {
    static final int LIMIT = 256;

    private static final long UNSENT = Long.MIN_VALUE;

    private final List<Input> pending = new ArrayList<>();
    private final ClientThread loop;
    private final ReconnectingSocket link;
    private final ResettableTimer alarm;
    private long acked;
    /** Whether a number may have been used on the current seat. */
    private boolean numbered;

    private boolean active;
    private long pausedUntil;

    PendingInputs(ClientThread loop, ReconnectingSocket link) {
        this.loop = loop;
        this.link = link;
        this.alarm = new ResettableTimer(loop);
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    void add(String text, CompletableFuture<JsonNode> outcome) {
        if (pending.size() >= LIMIT) {
            throw new GamebaseException("TOO_MANY_PENDING", LIMIT + " inputs are waiting for the room already");
        }
        pending.add(new Input(text, outcome));
        pump();
    }

    /** Goes on from what the room says that it has applied. */
    void resume(long applied) {
        if (numbered && (applied < acked || applied > acked + pending.size())) {
            abandon(new GamebaseException("SEAT_LOST", "Another client has used the seat"));
        }
        if (!numbered) {
            acked = applied;
        }
        numbered = true;
        active = true;
        acknowledge(applied);
    }

    void suspend() {
        active = false;
        alarm.clear();
        pending.forEach(input -> input.dueAt = UNSENT);
    }

    void abandon(GamebaseException error) {
        suspend();
        numbered = false;
        pausedUntil = 0;
        pending.forEach(input -> input.outcome.completeExceptionally(error));
        pending.clear();
    }

    void acknowledge(long inputSeq) {
        while (numbered && acked < inputSeq && !pending.isEmpty()) {
            acked++;
            pending.remove(0).outcome.complete(WireFormat.JSON.missingNode());
        }
        pump();
    }

    /** Fails the input, which stays until its ack: only that shows that the room has counted its number. */
    void refuse(long inputSeq, GamebaseException error) {
        find(inputSeq).ifPresent(input -> input.outcome.completeExceptionally(error));
    }

    /** Holds back later inputs too. They could not be applied first, and would use up the allowance. */
    void retry(long inputSeq, long millis) {
        find(inputSeq).ifPresent(input -> {
            pausedUntil = loop.now() + Math.min(millis, 60_000);
            input.dueAt = pausedUntil;
            pump();
        });
    }

    private Optional<Input> find(long inputSeq) {
        long index = inputSeq - acked - 1;
        return index >= 0 && index < pending.size() ? Optional.of(pending.get((int) index)) : Optional.empty();
    }

    private void pump() {
        if (!active || pending.isEmpty()) {
            alarm.clear();
            return;
        }
        long now = loop.now();
        if (now < pausedUntil) {
            alarm.set(pausedUntil - now, this::pump);
            return;
        }
        List<String> due = new ArrayList<>();
        long next = Long.MAX_VALUE;
        for (int i = 0; i < pending.size(); i++) {
            Input input = pending.get(i);
            if (input.dueAt == UNSENT || (i < WireFormat.BATCH && input.dueAt <= now)) {
                input.dueAt = now + WireFormat.RESEND_MILLIS;
                due.add(input.text.substring(0, input.text.length() - 1) + ",\"inputSeq\":" + (acked + i + 1) + "}");
            }
            if (i < WireFormat.BATCH) {
                next = Math.min(next, input.dueAt);
            }
        }
        alarm.set(next - now, this::pump);
        WireFormat.frames(due).forEach(link::send);
    }

    private static final class Input {
        final String text;
        final CompletableFuture<JsonNode> outcome;
        long dueAt = UNSENT;

        Input(String text, CompletableFuture<JsonNode> outcome) {
            this.text = text;
            this.outcome = outcome;
        }
    }
}
