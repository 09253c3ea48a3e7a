package dev.gamebase.local.internal.web;

import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps other websites out of the local stack, which asks for no tokens. The Origin check stops their scripts, and the
 * Host check stops DNS rebinding.
 */
public final class LocalOnly {
    private static final String HOST = "(?:127\\.0\\.0\\.1|localhost|\\[::1])(?::\\d{1,5})?";
    private static final Pattern LOCAL_HOST = Pattern.compile(HOST, Pattern.CASE_INSENSITIVE);
    private static final Pattern LOCAL_ORIGIN = Pattern.compile("https?://" + HOST, Pattern.CASE_INSENSITIVE);

    private final String usualHost;

    public LocalOnly(int port) {
        this.usualHost = "127.0.0.1:" + port;
    }

    /** Returns a 403 response if the request is not local. */
    public Optional<ServerResponse> check(ServerRequest request) {
        String host = request.header("Host");
        if (host == null || !(host.equals(usualHost) || LOCAL_HOST.matcher(host).matches())) {
            return Optional.of(ServerResponse.error(403, "The Host must be 127.0.0.1 or localhost"));
        }
        String origin = request.header("Origin");
        if (origin != null && !LOCAL_ORIGIN.matcher(origin).matches()) {
            return Optional.of(ServerResponse.error(403, "The Origin must be a page on 127.0.0.1 or localhost"));
        }
        return Optional.empty();
    }
}
