package dev.gamebase.server.internal.web;

import static java.util.Objects.requireNonNull;

import dev.gamebase.ports.internal.Lazy;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/** Serves the JavaScript client at {@code /gamebase.js}. */
public final class ClientScript {
    private static final Lazy<ServerResponse> SCRIPT = new Lazy<>(ClientScript::load);

    private ClientScript() {}

    public static Optional<ServerResponse> find(ServerRequest request) {
        return request.isRead() && request.path().equals("/gamebase.js") ? Optional.of(SCRIPT.get()) : Optional.empty();
    }

    private static ServerResponse load() {
        try (InputStream script = ClientScript.class.getResourceAsStream("/client-js/gamebase.js")) {
            return new ServerResponse(
                    200,
                    Map.of(
                            "content-type",
                            "text/javascript; charset=utf-8",
                            "content-security-policy",
                            "default-src 'none'",
                            "x-content-type-options",
                            "nosniff",
                            "cache-control",
                            "no-cache",
                            // A page of another origin imports the client as a module, which needs CORS.
                            "access-control-allow-origin",
                            "*"),
                    requireNonNull(script, "gamebase.js").readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
