package dev.gamebase.engine.internal;

import java.util.List;

/**
 * A message or a close, with its sequence number and the connections that get it. Checkpoints store the unsent ones.
 */
public record AddressedMessage(long seq, long time, Kind kind, String type, String payload, List<Recipient> to) {
    /** How the outbox treats the message. */
    public enum Kind {
        MESSAGE,
        /** A view, which the outbox may skip when a newer one is waiting. */
        VIEW,
        /** A message to a connection without a seat, which carries no sequence number. */
        DIRECT,
        CLOSE
    }

    /**
     * A connection. {@code prevSeq} is the number of the previous message to its seat, by which a client detects a gap.
     */
    public record Recipient(String connection, boolean reliable, long prevSeq) {}
}
