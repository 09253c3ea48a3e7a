package dev.gamebase.local.internal.lambda;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of the actor function, which can be killed from another thread. */
final class Invocation {
    private final String room;
    private final CompletableFuture<InvocationResult> result = new CompletableFuture<>();
    private @Nullable Thread thread;
    private boolean killed;
    private volatile long pid;

    Invocation(String room) {
        this.room = room;
    }

    /** Returns the key of the room that the event names. */
    String room() {
        return room;
    }

    CompletableFuture<InvocationResult> result() {
        return result;
    }

    /** Returns the id of the process that runs the invocation, or 0 if a thread of this JVM does. */
    long pid() {
        return pid;
    }

    void runsIn(long process) {
        pid = process;
    }

    /** Does the work on this thread, and makes sure that a late kill cannot hit the thread's next task. */
    InvocationResult run(Supplier<InvocationResult> work) {
        synchronized (this) {
            if (killed) {
                return InvocationResult.error("Runtime.ExitError", "Killed");
            }
            thread = Thread.currentThread();
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                thread = null;
                Thread.interrupted();
            }
        }
    }

    synchronized void kill() {
        killed = true;
        if (thread != null) {
            thread.interrupt();
        }
    }
}
