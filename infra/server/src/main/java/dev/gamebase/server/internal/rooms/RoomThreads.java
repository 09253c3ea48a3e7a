package dev.gamebase.server.internal.rooms;

import dev.gamebase.server.internal.socket.EventLoops;
import dev.gamebase.server.internal.socket.LendingLoop;
import io.netty.channel.EventLoopGroup;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.StreamSupport;

/** Where the steps of rooms run: on the sockets' event loops, or on a thread of its own for a step that may take long. */
public final class RoomThreads implements AutoCloseable {
    private static final int MAX_THREADS = 256;

    final List<LendingLoop> loops;

    private final AtomicInteger rooms = new AtomicInteger();
    private final ElasticPool slow = new ElasticPool("gamebase-slow-rooms", MAX_THREADS);
    private volatile boolean closed;

    /** Takes loops from {@link #newLoops}. */
    RoomThreads(EventLoopGroup group) {
        loops = StreamSupport.stream(group.spliterator(), false)
                .map(LendingLoop.class::cast)
                .toList();
    }

    /** One core is left to the routes that block, the chores, the collector and a local Redis. */
    public static EventLoopGroup newLoops() {
        return EventLoops.lending(
                "gamebase-sockets", Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
    }

    /** Returns the loop for a new room. The group's own turns are not used, because a room and its sockets would take them in step. */
    LendingLoop nextLoop() {
        return loops.get(Math.floorMod(rooms.getAndIncrement(), loops.size()));
    }

    void execute(LendingLoop loop, Runnable step) {
        if (!closed) {
            loop.lend(step);
        }
    }

    void executeSlow(Runnable step) {
        slow.execute(step);
    }

    /** Takes no further step of any room. The loops belong to the sockets, and go on. */
    @Override
    public void close() {
        closed = true;
        slow.close();
    }
}
