package dev.gamebase.actor.internal.outbox;

import dev.gamebase.ports.internal.Transport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parcels of several lanes that have the same frame, and so share a post. A close is a batch of its own. */
final class Batch {
    final List<ConnectionQueue> queues = new ArrayList<>();
    final List<PackedFrame> parcels = new ArrayList<>();
    private final @Nullable String frame;

    private Batch(@Nullable String frame) {
        this.frame = frame;
    }

    /** Takes what the lanes can post now: each one's first parcel, then each one's second, and so on. */
    static List<Batch> take(Collection<ConnectionQueue> queues, boolean ordered, long now) {
        List<List<PackedFrame>> taken = new ArrayList<>(queues.size());
        int rounds = 0;
        for (ConnectionQueue queue : queues) {
            List<PackedFrame> parcels = queue.take(ordered, now);
            queue.inFlight += parcels.size();
            taken.add(parcels);
            rounds = Math.max(rounds, parcels.size());
        }
        List<Batch> batches = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            Map<String, Batch> byFrame = new HashMap<>();
            int index = 0;
            for (ConnectionQueue queue : queues) {
                List<PackedFrame> parcels = taken.get(index++);
                if (round < parcels.size()) {
                    add(queue, parcels.get(round), byFrame, batches);
                }
            }
        }
        return batches;
    }

    Transport.Post post() {
        List<String> connections = new ArrayList<>(queues.size());
        for (ConnectionQueue queue : queues) {
            connections.add(queue.connection);
        }
        return new Transport.Post(connections, frame);
    }

    private static void add(
            ConnectionQueue queue, PackedFrame parcel, Map<String, Batch> byFrame, List<Batch> batches) {
        String frame = parcel.frame();
        Batch batch = frame == null ? new Batch(null) : byFrame.computeIfAbsent(frame, Batch::new);
        if (batch.queues.isEmpty()) {
            batches.add(batch);
        }
        batch.queues.add(queue);
        batch.parcels.add(parcel);
    }
}
