package dev.gamebase.actor.internal.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one connection gets from one post: a message, several in an array, a part of a large one, or a close.
 *
 * @param numbers the room's and the seat's sequence numbers of the frame's messages. Frames with equal numbers have equal text, so the outbox writes the
 *     text once and posts it to all their connections.
 * @param messages the messages that are delivered once this frame is. A message in parts belongs to its last part.
 * @param part the payload of a {@code sys.part}, if the frame is one
 */
record PackedFrame(
        ConnectionQueue queue,
        List<Long> numbers,
        List<QueuedMessage> messages,
        @Nullable ObjectNode part) {
    /** The most that {@code ,"prevSeq":N} and a comma can add to a message. */
    private static final int RELIABLE_OVERHEAD = 32;

    /** Base64 makes this 30,668 bytes, which fits a frame. */
    private static final int PART_BYTES = 23_000;

    /** Removes as many waiting messages as one frame holds, and returns that frame or the parts of a large message. */
    static List<PackedFrame> pack(ConnectionQueue queue, Deque<QueuedMessage> waiting) {
        QueuedMessage first = waiting.element();
        if (!first.reliable || first.is(AddressedMessage.Kind.CLOSE)) {
            return List.of(
                    new PackedFrame(queue, List.of(first.message.seq(), first.seq), List.of(waiting.remove()), null));
        }
        if (first.bytes + RELIABLE_OVERHEAD > Frames.MAX_BYTES) {
            return split(queue, waiting.remove());
        }
        List<QueuedMessage> messages = new ArrayList<>();
        List<Long> numbers = new ArrayList<>();
        int bytes = 0;
        for (QueuedMessage next = first; next != null && next.reliable; next = waiting.peek()) {
            bytes += next.bytes + RELIABLE_OVERHEAD;
            if (bytes > Frames.MAX_BYTES) {
                break;
            }
            messages.add(waiting.remove());
            numbers.add(next.message.seq());
            numbers.add(next.seq);
            numbers.add(next.prevSeq);
        }
        return List.of(new PackedFrame(queue, numbers, messages, null));
    }

    boolean isClose() {
        return part == null && messages.get(0).is(AddressedMessage.Kind.CLOSE);
    }

    /** Writes the frame's text. A close has none. */
    @Nullable
    String text() {
        if (part != null) {
            return Frames.direct(OutboundMessage.of("sys.part", part));
        }
        if (isClose()) {
            return null;
        }
        List<ObjectNode> json = messages.stream().map(QueuedMessage::json).toList();
        return Json.write(json.size() == 1 ? json.get(0) : json);
    }

    private static List<PackedFrame> split(ConnectionQueue queue, QueuedMessage queued) {
        byte[] whole = Json.write(queued.json()).getBytes(UTF_8);
        int count = (whole.length + PART_BYTES - 1) / PART_BYTES;
        List<PackedFrame> parts = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            byte[] slice =
                    Arrays.copyOfRange(whole, index * PART_BYTES, Math.min(whole.length, (index + 1) * PART_BYTES));
            // The id includes prevSeq, because a successor may send the same message with another one.
            ObjectNode part = Json.object()
                    .put("id", queued.seq + "." + queued.prevSeq)
                    .put("index", index)
                    .put("count", count)
                    .put("data", Base64.getEncoder().encodeToString(slice));
            List<Long> numbers = List.of(queued.message.seq(), queued.seq, queued.prevSeq, (long) index);
            parts.add(new PackedFrame(queue, numbers, index == count - 1 ? List.of(queued) : List.of(), part));
        }
        return parts;
    }
}
