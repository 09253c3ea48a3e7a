package dev.gamebase.actor.internal.outbox;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Frames;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection's copy of a message or a close. */
final class QueuedMessage {
    /** The frame that a plain connection gets, built once for all recipients. */
    record Text(String frame, int bytes) {
        static Text of(AddressedMessage message) {
            return of(
                    switch (message.kind()) {
                        case MESSAGE, VIEW ->
                            Frames.sequenced(message.type(), message.payload(), message.seq(), message.time());
                        case DIRECT -> Frames.direct(new OutboundMessage(message.type(), message.payload()));
                        case CLOSE -> "";
                    });
        }

        static Text of(String frame) {
            return new Text(frame, Frames.utf8Length(frame));
        }
    }

    /** Room for the envelope of the largest payload. */
    private static final int MAX_RELIABLE_BYTES = OutboundMessage.MAX_BYTES + 256;

    final AddressedMessage message;
    final boolean reliable;
    final Text text;
    final long queuedAt;
    long prevSeq;
    private final @Nullable CompletableFuture<Boolean> receipt;

    QueuedMessage(
            AddressedMessage message,
            AddressedMessage.Recipient to,
            Text text,
            long now,
            @Nullable CompletableFuture<Boolean> receipt) {
        this.message = message;
        this.reliable = to.reliable();
        this.prevSeq = to.prevSeq();
        this.queuedAt = now;
        this.receipt = receipt;
        int limit = reliable ? MAX_RELIABLE_BYTES : Frames.MAX_BYTES;
        this.text = text.bytes() <= limit ? text : tooLarge(message, text, limit);
    }

    boolean is(AddressedMessage.Kind kind) {
        return message.kind() == kind;
    }

    void appendTo(StringBuilder frame) {
        frame.append(text.frame(), 0, text.frame().length() - 1)
                .append(",\"prevSeq\":")
                .append(prevSeq)
                .append('}');
    }

    void settle(boolean delivered) {
        if (receipt != null) {
            receipt.complete(delivered);
        }
    }

    private static Text tooLarge(AddressedMessage message, Text text, int limit) {
        Refusal refusal = new Refusal(
                ErrorCodes.MESSAGE_TOO_LARGE,
                "A message of " + text.bytes() + " bytes is over this connection's limit of " + limit);
        OutboundMessage error = Frames.error(refusal, message.type(), 0, 0);
        return Text.of(Frames.sequenced(error.type(), error.payload(), message.seq(), message.time()));
    }
}
