package dev.gamebase.local.internal.fault;

import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The faults that are switched on, for tests and {@code /_dev/faults}. Thread-safe. */
public final class InjectedFaults {
    private static final int MAX_MEMBERS = 10_000;

    private final Map<String, PostFault> posts = new ConcurrentHashMap<>();
    private final Set<String> withholding = ConcurrentHashMap.newKeySet();
    private final Queue<Runnable> withheld = new ConcurrentLinkedQueue<>();
    private final AtomicInteger wakesToDrop = new AtomicInteger();
    private final AtomicInteger wakesToDouble = new AtomicInteger();
    private final AtomicLong spoiledPosts = new AtomicLong();
    private volatile PostFault allPosts = PostFault.NONE;
    private volatile Duration goneAfterConnect = Duration.ZERO;

    /** Applies the fault to every post to the member, on any connection, until {@link PostFault#NONE} replaces it. */
    public void posts(String memberId, PostFault fault) {
        if (fault.equals(PostFault.NONE)) {
            posts.remove(memberId);
        } else if (posts.size() >= MAX_MEMBERS) {
            throw new IllegalArgumentException("At most " + MAX_MEMBERS + " members can have a fault");
        } else {
            posts.put(memberId, fault);
        }
    }

    /** Returns the milliseconds by which each member's own fault would delay the next post. */
    public Map<String, Long> delays() {
        Map<String, Long> delays = new TreeMap<>();
        posts.forEach(
                (memberId, fault) -> delays.put(memberId, fault.delayMillis().getAsLong()));
        return delays;
    }

    /** Applies the fault to every member who has no fault of their own. */
    public void allPosts(PostFault fault) {
        allPosts = fault;
    }

    /** Makes posts to a new connection get 410 for this long after {@code $connect} has returned. */
    public void goneAfterConnect(Duration window) {
        goneAfterConnect = window;
    }

    /** Lets the member's sockets close with no {@code $disconnect}, while posts to them still get 200. */
    public void withholdDisconnect(String memberId) {
        withholding.add(memberId);
    }

    /** Delivers the {@code $disconnect} events that were withheld, and withholds no more. */
    public void releaseDisconnects() {
        withholding.clear();
        for (Runnable next = withheld.poll(); next != null; next = withheld.poll()) {
            next.run();
        }
    }

    /** Accepts the next asynchronous invocations or timer messages, and runs none of them. */
    public void dropWakes(int count) {
        wakesToDrop.set(count);
    }

    /** Runs each of the next asynchronous invocations or timer messages twice. */
    public void doubleWakes(int count) {
        wakesToDouble.set(count);
    }

    public void clear() {
        posts.clear();
        allPosts(PostFault.NONE);
        goneAfterConnect(Duration.ZERO);
        dropWakes(0);
        doubleWakes(0);
        releaseDisconnects();
    }

    /** Returns how many posts have met a fault, so that a test can check that its fault took effect. */
    public long spoiledPosts() {
        return spoiledPosts.get();
    }

    /** Returns the fault for the next post to a connection that opened at that {@link System#nanoTime}. */
    public PostFault nextPost(String memberId, long openedAt) {
        PostFault fault = !goneAfterConnect.isZero() && System.nanoTime() - openedAt < goneAfterConnect.toNanos()
                ? PostFault.status(410)
                : posts.getOrDefault(memberId, allPosts);
        if (!fault.equals(PostFault.NONE)) {
            spoiledPosts.incrementAndGet();
        }
        return fault;
    }

    /** Runs a member's disconnect now, or keeps it for {@link #releaseDisconnects}. */
    public void disconnect(String memberId, Runnable event) {
        if (withholding.contains(memberId)) {
            withheld.add(event);
        } else {
            event.run();
        }
    }

    /** Returns how many times to deliver the next wake-up: 0, 1 or 2. */
    public int nextWakeCopies() {
        if (take(wakesToDrop)) {
            return 0;
        }
        return take(wakesToDouble) ? 2 : 1;
    }

    private static boolean take(AtomicInteger count) {
        return count.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }
}
