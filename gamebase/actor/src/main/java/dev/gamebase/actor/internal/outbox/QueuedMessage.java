package dev.gamebase.actor.internal.outbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Frames;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection's place in the delivery of a message or a close. All recipients share the message itself. */
final class QueuedMessage {
    /** The clients' limit, less room for the fields that only a reliable connection gets. */
    private static final int MAX_RELIABLE_BYTES = OutboundMessage.MAX_MESSAGE_BYTES - 64;

    final AddressedMessage message;
    final boolean reliable;
    final long queuedAt;

    /** The size of {@link #json} without its {@code prevSeq}. */
    final int bytes;

    /** The message's number for this connection's seat. */
    final long seq;

    long prevSeq;

    /** The message, or the error that stands in for it if it is too large for this connection. */
    private final AddressedMessage sent;

    private final @Nullable CompletableFuture<Boolean> receipt;

    QueuedMessage(
            AddressedMessage message,
            int bytes,
            AddressedMessage.Recipient to,
            long now,
            @Nullable CompletableFuture<Boolean> receipt) {
        this.message = message;
        this.reliable = to.reliable();
        this.seq = message.seqFor(to);
        this.prevSeq = to.prevSeq();
        this.queuedAt = now;
        this.receipt = receipt;
        int limit = reliable ? MAX_RELIABLE_BYTES : Frames.MAX_BYTES;
        this.sent = bytes <= limit ? message : tooLarge(message, bytes, limit);
        this.bytes = bytes <= limit ? bytes : Frames.bytes(sent);
    }

    boolean is(AddressedMessage.Kind kind) {
        return message.kind() == kind;
    }

    ObjectNode json() {
        return reliable ? Frames.json(sent, seq).put("prevSeq", prevSeq) : Frames.json(sent, seq);
    }

    /** Tells a {@code GameMain} that waits for this message whether it was delivered. */
    void completeReceipt(boolean delivered) {
        if (receipt != null) {
            receipt.complete(delivered);
        }
    }

    private static AddressedMessage tooLarge(AddressedMessage message, int bytes, int limit) {
        Refusal refusal = new Refusal(
                ErrorCodes.MESSAGE_TOO_LARGE,
                "A message of " + bytes + " bytes is over this connection's limit of " + limit);
        OutboundMessage error = Frames.error(refusal, message.type(), 0, 0);
        return new AddressedMessage(
                message.seq(), message.time(), message.kind(), error.type(), error.payload(), message.to());
    }
}
