package dev.gamebase.server.internal.socket;

import java.util.concurrent.CompletableFuture;

/** Serves the requests that are not WebSocket upgrades. */
@FunctionalInterface
public interface HttpRoutes {
    /** Runs on the event loop, and must not block. An {@link IllegalArgumentException} becomes a 400. */
    CompletableFuture<ServerResponse> serve(ServerRequest request);
}
