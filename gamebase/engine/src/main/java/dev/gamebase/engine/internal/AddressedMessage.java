package dev.gamebase.engine.internal;

import java.util.List;

/** A message or a close, for one or more connections. Every one has a sequence number of its own. */
public record AddressedMessage(long seq, long time, Kind kind, String type, String payload, List<Recipient> to) {
    /** How the outbox treats it. */
    public enum Kind {
        MESSAGE,
        /** A message that a newer one of its kind makes needless. */
        VIEW,
        /** A message to a connection without a seat, which carries no sequence number. */
        DIRECT,
        CLOSE
    }

    /** A connection, with the number of the message that its seat got before. */
    public record Recipient(String connection, boolean reliable, long prevSeq) {}
}
