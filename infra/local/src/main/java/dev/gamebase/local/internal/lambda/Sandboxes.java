package dev.gamebase.local.internal.lambda;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Where actors run. */
interface Sandboxes {
    /** Returns how many actors can run at once. */
    int capacity();

    /** Blocks until the invocation ends or its deadline passes. An interrupt kills it. */
    InvocationResult run(FunctionVersion release, byte[] event, Duration timeout, Invocation invocation);

    /** Gets ready for the next invocation of this version, and completes when it would start warm. */
    CompletableFuture<Void> warm(FunctionVersion release);

    /** Has every running actor checkpoint and release its room, and frees what is idle. */
    void stop();
}
