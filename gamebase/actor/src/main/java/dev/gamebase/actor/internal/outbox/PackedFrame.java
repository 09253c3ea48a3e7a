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
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One post, or a close.
 *
 * @param messages those that are delivered once it is; of a message in parts, the last part has it
 */
record PackedFrame(@Nullable String frame, List<QueuedMessage> messages) {
    /** What {@code ,"prevSeq":N} and a comma can add. */
    private static final int RELIABLE_OVERHEAD = 32;

    /** Base64 makes this 30,668 bytes. */
    private static final int PART_BYTES = 23_000;

    /** Takes as many waiting letters as one frame holds, and adds the parcels that carry them. */
    static void pack(Deque<QueuedMessage> waiting, Collection<PackedFrame> parcels) {
        QueuedMessage first = waiting.remove();
        if (first.is(AddressedMessage.Kind.CLOSE)) {
            parcels.add(new PackedFrame(null, List.of(first)));
            return;
        }
        if (!first.reliable) {
            parcels.add(new PackedFrame(first.text.frame(), List.of(first)));
            return;
        }
        List<QueuedMessage> messages = new ArrayList<>();
        messages.add(first);
        int bytes = first.text.bytes() + RELIABLE_OVERHEAD;
        for (QueuedMessage next = waiting.peek(); next != null && next.reliable; next = waiting.peek()) {
            if (bytes + next.text.bytes() + RELIABLE_OVERHEAD > Frames.MAX_BYTES) {
                break;
            }
            bytes += next.text.bytes() + RELIABLE_OVERHEAD;
            messages.add(waiting.remove());
        }
        String frame = join(messages, bytes);
        if (bytes > Frames.MAX_BYTES) {
            split(first, frame.getBytes(UTF_8), parcels);
        } else {
            parcels.add(new PackedFrame(frame, messages));
        }
    }

    private static String join(List<QueuedMessage> messages, int capacity) {
        StringBuilder frame = new StringBuilder(capacity);
        if (messages.size() == 1) {
            messages.get(0).appendTo(frame);
            return frame.toString();
        }
        for (QueuedMessage queued : messages) {
            queued.appendTo(frame.append(frame.length() == 0 ? '[' : ','));
        }
        return frame.append(']').toString();
    }

    private static void split(QueuedMessage queued, byte[] whole, Collection<PackedFrame> parcels) {
        int count = (whole.length + PART_BYTES - 1) / PART_BYTES;
        for (int index = 0; index < count; index++) {
            byte[] slice =
                    Arrays.copyOfRange(whole, index * PART_BYTES, Math.min(whole.length, (index + 1) * PART_BYTES));
            // The id names the text: a successor may send the same message with another prevSeq.
            ObjectNode part = Json.object()
                    .put("id", queued.message.seq() + "." + queued.prevSeq)
                    .put("index", index)
                    .put("count", count)
                    .put("data", Base64.getEncoder().encodeToString(slice));
            parcels.add(new PackedFrame(
                    Frames.direct(OutboundMessage.of("sys.part", part)),
                    index == count - 1 ? List.of(queued) : List.of()));
        }
    }
}
