package dev.gamebase.local.internal.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.gamebase.server.internal.socket.HttpRoutes;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A stand-in for Lambda's Runtime API, which one process polls for its events. */
final class RuntimeApi implements HttpRoutes {
    private static final String ROOT = "/2018-06-01/runtime/";

    private final CompletableFuture<Void> ready = new CompletableFuture<>();
    private CompletableFuture<ServerResponse> nextEvent = new CompletableFuture<>();
    private @Nullable CompletableFuture<InvocationResult> running;
    private @Nullable InvocationResult death;

    /** Completes when the handler has been constructed, and fails if the process ends first. */
    CompletableFuture<Void> ready() {
        return ready;
    }

    synchronized CompletableFuture<InvocationResult> invoke(byte[] event, String functionArn, Duration timeout) {
        if (death != null) {
            return completedFuture(death);
        }
        if (running != null) {
            throw new IllegalStateException("A process takes one invocation at a time");
        }
        CompletableFuture<InvocationResult> result = new CompletableFuture<>();
        running = result;
        nextEvent.complete(new ServerResponse(
                200,
                Map.of(
                        "Content-Type",
                        "application/json",
                        "Lambda-Runtime-Aws-Request-Id",
                        UUID.randomUUID().toString(),
                        "Lambda-Runtime-Deadline-Ms",
                        Long.toString(System.currentTimeMillis() + timeout.toMillis()),
                        "Lambda-Runtime-Invoked-Function-Arn",
                        functionArn),
                event));
        return result;
    }

    @Override
    public CompletableFuture<ServerResponse> serve(ServerRequest request) {
        String path = request.path();
        if (path.equals(ROOT + "invocation/next")) {
            ready.complete(null);
            synchronized (this) {
                return nextEvent;
            }
        }
        String body = new String(request.body(), UTF_8);
        if (path.equals(ROOT + "init/error")) {
            died(new InvocationResult(true, body));
        } else if (path.startsWith(ROOT + "invocation/")) {
            finish(new InvocationResult(path.endsWith("/error"), body));
        } else {
            return ServerResponse.error(404, "Not Found").now();
        }
        return ServerResponse.json(202, Map.of("status", "OK")).now();
    }

    /** Fails the invocation in progress and all later ones, with the first reason given. */
    void died(InvocationResult reason) {
        InvocationResult first;
        synchronized (this) {
            first = death == null ? reason : death;
            death = first;
        }
        ready.completeExceptionally(new IOException(first.payload()));
        finish(first);
    }

    synchronized boolean isDead() {
        return death != null;
    }

    private void finish(InvocationResult result) {
        CompletableFuture<InvocationResult> finished;
        synchronized (this) {
            finished = running;
            running = null;
            nextEvent = new CompletableFuture<>();
        }
        if (finished != null) {
            finished.complete(result);
        }
    }
}
