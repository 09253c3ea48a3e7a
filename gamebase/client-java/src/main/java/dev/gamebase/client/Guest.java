package dev.gamebase.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/**
 * An identity for a player without an account.
 *
 * @param token for {@link GamebaseClient.Builder#token(String)}
 * @param memberId the id under which others see the guest
 */
public record Guest(String token, String memberId) {
    /**
     * Asks the HTTP API at a base URL for a new guest.
     *
     * @throws GamebaseException if the server refuses
     */
    public static Guest create(URI httpUrl, String name) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(httpUrl.toString().replaceAll("/+$", "") + "/guest"))
                .timeout(Duration.ofMillis(WireFormat.TIMEOUT_MILLIS))
                .header("content-type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        WireFormat.JSON.createObjectNode().put("name", name).toString()))
                .build();
        HttpResponse<String> response =
                JdkSocketConnector.sharedHttp().send(request, HttpResponse.BodyHandlers.ofString());
        JsonNode body = WireFormat.parse(response.body());
        if (response.statusCode() != 200 || !body.path("token").isTextual()) {
            throw new GamebaseException(
                    body.path("code").asText("HTTP_" + response.statusCode()),
                    body.path("message").asText("POST /guest gave no token"));
        }
        return new Guest(body.path("token").asText(), body.path("memberId").asText());
    }

    /** Leaves out the token, so that it reaches no log. */
    @Override
    public String toString() {
        return "Guest[" + memberId + "]";
    }
}
