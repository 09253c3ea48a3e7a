package dev.gamebase.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The inputs that the room has not acknowledged. They are numbered by position: the first has inputSeq
 * {@code acked + 1}.
 */
final class PendingInputs {
    static final int LIMIT = 256;

    private static final long UNSENT = Long.MIN_VALUE;

    private final List<Input> pending = new ArrayList<>();
    private final ClientThread thread;
    private final ReconnectingSocket socket;
    private final ResettableTimer timer;
    private long acked;
    /** Whether an inputSeq may already have been used on the current seat. */
    private boolean numbered;

    private boolean active;
    private long pausedUntil;

    PendingInputs(ClientThread thread, ReconnectingSocket socket) {
        this.thread = thread;
        this.socket = socket;
        this.timer = new ResettableTimer(thread);
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    void add(String text, CompletableFuture<JsonNode> outcome) {
        if (pending.size() >= LIMIT) {
            throw new GamebaseException("TOO_MANY_PENDING", LIMIT + " inputs are waiting for the room already");
        }
        pending.add(new Input(text, outcome));
        sendDue();
    }

    /** Resumes sending after the last input that the room says it has applied. */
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
        timer.clear();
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
        sendDue();
    }

    /**
     * Fails the input's future. The input stays pending, because only its ack shows that the room has counted its
     * inputSeq.
     */
    void refuse(long inputSeq, GamebaseException error) {
        find(inputSeq).ifPresent(input -> input.outcome.completeExceptionally(error));
    }

    /**
     * Resends the input after a pause. Later inputs wait too, because they cannot be applied before it and would use up
     * the rate limit.
     */
    void retry(long inputSeq, long millis) {
        find(inputSeq).ifPresent(input -> {
            pausedUntil = thread.now() + Math.min(millis, 60_000);
            input.dueAt = pausedUntil;
            sendDue();
        });
    }

    private Optional<Input> find(long inputSeq) {
        long index = inputSeq - acked - 1;
        return index >= 0 && index < pending.size() ? Optional.of(pending.get((int) index)) : Optional.empty();
    }

    private void sendDue() {
        if (!active || pending.isEmpty()) {
            timer.clear();
            return;
        }
        long now = thread.now();
        if (now < pausedUntil) {
            timer.set(pausedUntil - now, this::sendDue);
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
        timer.set(next - now, this::sendDue);
        WireFormat.frames(due).forEach(socket::send);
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
