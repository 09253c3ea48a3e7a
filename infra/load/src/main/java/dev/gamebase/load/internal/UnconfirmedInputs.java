package dev.gamebase.load.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reliable player's inputs that the room has not acknowledged, oldest first. */
final class UnconfirmedInputs {
    /** This is far more than a real client would hold, because an open-loop generator must not wait for the server. */
    private static final int LIMIT = 65_536;

    private static final int BATCH = 32;
    private static final int BATCH_CHARS = 10_000;
    private static final long RESEND_NANOS = 1_000_000_000;

    private final ArrayDeque<Input> inputs = new ArrayDeque<>();
    private long lastInputSeq;

    /** Adds the next inputSeq to a JSON object and returns the text to send, or null if too many inputs are waiting. */
    @Nullable
    String add(String message, int n, long now) {
        if (inputs.size() >= LIMIT) {
            return null;
        }
        lastInputSeq++;
        String text = message.substring(0, message.length() - 1) + ",\"inputSeq\":" + lastInputSeq + "}";
        inputs.add(new Input(text, n, now));
        return text;
    }

    /** Removes the oldest input if the ack covers it, and returns its {@code n}; else -1. */
    int confirm(long acked) {
        return !inputs.isEmpty() && lastInputSeq - inputs.size() < acked ? inputs.remove().n : -1;
    }

    /** Returns the oldest overdue inputs, as many as fit in one frame, and marks them as sent now. */
    List<String> overdue(long now) {
        if (inputs.isEmpty() || now - inputs.element().sentAt < RESEND_NANOS) {
            return List.of();
        }
        List<String> texts = new ArrayList<>();
        int chars = 0;
        for (Input input : inputs) {
            chars += input.text.length();
            if (texts.size() == BATCH
                    || now - input.sentAt < RESEND_NANOS
                    || (chars > BATCH_CHARS && !texts.isEmpty())) {
                break;
            }
            input.sentAt = now;
            texts.add(input.text);
        }
        return texts;
    }

    private static final class Input {
        final String text;
        final int n;
        long sentAt;

        Input(String text, int n, long sentAt) {
            this.text = text;
            this.n = n;
            this.sentAt = sentAt;
        }
    }
}
