package dev.gamebase.engine.internal;

import java.util.List;

/**
 * A message or a close, with its number in the room's order and the connections that get it. Checkpoints store the unsent ones.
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
     * A connection.
     *
     * @param seq the message's number for this seat, or 0 where the room's number serves, as it did in release 0.1.0
     * @param prevSeq the number of the previous message to the seat, by which a client detects a gap
     */
    public record Recipient(String connection, boolean reliable, long seq, long prevSeq) {}

    /** Returns the {@code seq} that a recipient sees. The room's own would show what others were sent. */
    public long seqFor(Recipient recipient) {
        return recipient.seq() == 0 ? seq : recipient.seq();
    }
}
