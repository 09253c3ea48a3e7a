package dev.gamebase.local.internal.web;

import static java.util.Objects.requireNonNull;

import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the playground and the JavaScript client from the class path. */
public final class StaticFiles {
    /** This pattern admits neither {@code ..} nor a percent escape, so a path cannot leave its folder. */
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-]{1,64}){1,8}\\.(html|js|css|svg|png|ico)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "ico", "image/x-icon");

    private final String policy;

    public StaticFiles(int port) {
        // Asset links name 127.0.0.1, also on a page that was opened as localhost.
        String http = "http://127.0.0.1:" + port + " http://localhost:" + port;
        this.policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' " + http
                + "; connect-src 'self' " + http + " " + http.replace("http:", "ws:")
                + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    public Optional<ServerResponse> find(ServerRequest request) {
        String path = request.path().equals("/") ? "/index.html" : request.path();
        Matcher file = FILE.matcher(path);
        if (!(request.method().equals("GET") || request.method().equals("HEAD")) || !file.matches()) {
            return Optional.empty();
        }
        boolean client = path.equals("/gamebase.js");
        try (InputStream content =
                StaticFiles.class.getResourceAsStream((client ? "/client-js" : "/playground") + path)) {
            if (content == null) {
                return Optional.empty();
            }
            ServerResponse response = new ServerResponse(
                    200,
                    Map.of(
                            "content-type", requireNonNull(TYPES.get(file.group(1))),
                            "content-security-policy", policy,
                            "x-content-type-options", "nosniff",
                            "referrer-policy", "no-referrer",
                            "cache-control", "no-cache"),
                    content.readAllBytes());
            // A page on another local port imports the client as a module, which needs CORS.
            return Optional.of(client ? response.with("access-control-allow-origin", "*") : response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
