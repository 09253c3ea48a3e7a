package dev.gamebase.local.internal.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One player's socket, in plain mode, so that no retry of a client hides a fault. */
final class Probe implements WebSocket.Listener, AutoCloseable {
    private static final int MAX_WAITING = 1000;

    private final BlockingQueue<JsonNode> frames = new LinkedBlockingQueue<>(MAX_WAITING);
    private final StringBuilder partial = new StringBuilder();
    private final Duration patience;
    private final WebSocket socket;

    /** The last {@code error} that {@link #next} passed over. */
    JsonNode lastError = Json.object();

    Probe(HttpClient http, URI url, String token, Duration patience) {
        this.patience = patience;
        try {
            socket = http.newWebSocketBuilder()
                    .connectTimeout(patience)
                    .header("Authorization", "Bearer " + token)
                    .buildAsync(url, this)
                    .join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof WebSocketHandshakeException refused)) {
                throw Diagnosis.unreachable(url, Objects.requireNonNullElse(e.getCause(), e));
            }
            int status = refused.getResponse().statusCode();
            throw status != 401
                    ? Diagnosis.ofStatus("The handshake", status, "")
                    : new Diagnosis(
                            "The handshake got 401",
                            "The sockets are verified with another secret than the one that signed the token.",
                            "Take both URLs from one stack, and give a gateway process the stack's GatewayEnvironment.");
        }
    }

    void send(String type, Map<String, ?> fields) {
        socket.sendText(Json.write(((ObjectNode) Json.tree(fields)).put("type", type)), true)
                .exceptionally(closed -> socket)
                .join();
    }

    /** Returns the next frame that fits, unless none comes in time. */
    Optional<JsonNode> next(Predicate<JsonNode> wanted) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        for (JsonNode frame; (frame = frames.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) != null; ) {
            if (is(frame, "error")) {
                lastError = frame.path("payload");
            }
            if (wanted.test(frame)) {
                return Optional.of(frame);
            }
        }
        return Optional.empty();
    }

    static boolean is(JsonNode frame, String type) {
        return frame.path("type").asText().equals(type);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            JsonNode frame = Json.read(partial.toString());
            partial.setLength(0);
            while (!frames.offer(frame)) {
                frames.poll();
            }
        }
        from.request(1);
        return null;
    }

    @Override
    public void close() {
        send("lobby.leave", Map.of());
        socket.sendClose(WebSocket.NORMAL_CLOSURE, "")
                .exceptionally(closed -> socket)
                .join();
    }
}
