package dev.gamebase.local.internal.lambda;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Runs invocations of the actor function, in threads or in processes. */
interface Sandboxes {
    /** Returns how many actors can run at once. */
    int capacity();

    /** Blocks until the invocation ends or its deadline passes. An interrupt kills it. */
    InvocationResult run(FunctionVersion version, byte[] event, Duration timeout, Invocation invocation);

    /** Prepares a sandbox for this version. The future completes when an invocation can start without a cold start. */
    CompletableFuture<Void> warm(FunctionVersion version);

    /** Tells every running actor to checkpoint and release its room, and frees the idle sandboxes. */
    void stop();
}
