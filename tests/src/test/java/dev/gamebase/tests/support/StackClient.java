package dev.gamebase.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Shortcuts for what clients do to a local stack, whichever process it runs in. */
public class StackClient {
    private static final AtomicInteger NAMES = new AtomicInteger();

    private final String httpUrl;

    /** An HTTP response. */
    public record Reply(int status, String body) {
        public JsonNode json() {
            return Json.read(body);
        }
    }

    public StackClient(String httpUrl) {
        this.httpUrl = httpUrl;
    }

    /** Returns a name that no other test has, for a member or a match on a shared stack. */
    public static String unique(String stem) {
        return stem + NAMES.incrementAndGet();
    }

    public String httpUrl() {
        return httpUrl;
    }

    public String socketUrl() {
        return httpUrl.replace("http:", "ws:") + "/dev";
    }

    /** Sends a GET, with headers as names and values. */
    public Reply get(String path, String... headers) {
        return request("GET", path, HttpRequest.BodyPublishers.noBody(), headers);
    }

    /** Sends a POST. A string is the body as it is, and anything else is written as JSON. */
    public Reply post(String path, Object body, String... headers) {
        return send("POST", path, body, headers);
    }

    /** Sends a body as {@link #post} does, with any method. */
    public Reply send(String method, String path, Object body, String... headers) {
        String text = body instanceof String given ? given : Json.write(body);
        return request(method, path, HttpRequest.BodyPublishers.ofString(text), headers);
    }

    public Reply delete(String path, String... headers) {
        return request("DELETE", path, HttpRequest.BodyPublishers.noBody(), headers);
    }

    private Reply request(String method, String path, HttpRequest.BodyPublisher body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(httpUrl() + path))
                .timeout(TestSocket.PATIENCE)
                .header("Content-Type", "application/json")
                .method(method, body);
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = TestSocket.HTTP
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body());
    }

    /** Returns a start event. */
    public static ObjectNode startEvent(String gameId, String game, Map<String, ?> options, String... memberIds) {
        ObjectNode event = Json.object().put("gameId", gameId).put("game", game);
        event.set("options", Json.tree(options));
        ArrayNode members = event.putArray("members");
        for (String memberId : memberIds) {
            members.addObject().put("memberId", memberId);
        }
        return event;
    }

    /** Starts an invited match, and returns its new game id. */
    public String startMatch(String game, Map<String, ?> options, String... memberIds) {
        String gameId = unique("match");
        Reply reply = post("/matches", startEvent(gameId, game, options, memberIds));
        assertThat(reply.status()).as(reply.body()).isEqualTo(201);
        return gameId;
    }

    /** Enters an invited match in plain mode. */
    public TestSocket enter(String gameId, String memberId) {
        return TestSocket.open(url(memberId) + "&x-game-id=" + encode(gameId));
    }

    public TestSocket enterReliably(String gameId, String memberId, String clientId) {
        return TestSocket.open(url(memberId) + "&x-game-id=" + encode(gameId) + "&client=" + encode(clientId));
    }

    /** Opens a plain connection that is free to use lobbies. */
    public TestSocket connect(String memberId) {
        return TestSocket.open(url(memberId));
    }

    public TestSocket connectReliably(String memberId, String clientId) {
        return TestSocket.open(url(memberId) + "&client=" + encode(clientId));
    }

    private String url(String memberId) {
        return socketUrl() + "?x-member-id=" + encode(memberId);
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** Returns the room's entry in {@code /_dev/rooms}. */
    public Optional<JsonNode> room(String id) {
        return get("/_dev/rooms")
                .json()
                .valueStream()
                .filter(room -> room.path("id").asText().equals(id))
                .findFirst();
    }

    /** Kills the room's actor, and returns whether it had one. */
    public boolean kill(String id) {
        Reply reply = post("/_dev/rooms/" + encode(id) + "/kill", "");
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.json().path("killed").asBoolean();
    }
}
