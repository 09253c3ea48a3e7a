package dev.gamebase.runtime.internal.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Lazy;
import dev.gamebase.ports.internal.Pauses;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The chores that call the application's backend. After three tries they log and return, because a backend that is
 * down must not keep a room's Lambda running. Logs name only the host, since a URL may hold a secret.
 */
public final class Webhooks {
    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final int TRIES = 3;

    private final Settings settings;
    private final Lazy<HttpClient> client = new Lazy<>(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(TIMEOUT)
            .build());

    public Webhooks(Settings settings) {
        this.settings = settings;
    }

    /** Sends an empty PUT to a start event's {@code callbackUrl}. */
    public void callback(RoomId room, JsonNode data) {
        Optional<URI> url = CallbackHosts.parse(data.path("url").asText()).filter(new CallbackHosts(settings)::allows);
        if (url.isEmpty()) {
            LOG.warn("The callback of {} was not made: its host is not in callback.allowedHosts", room);
            return;
        }
        deliver("callback", room, HttpRequest.newBuilder(url.get()).PUT(BodyPublishers.noBody()));
    }

    /** Posts a party's search to {@code lobby.searchUrl}. */
    public void search(RoomId room, JsonNode data) {
        Optional<URI> url = CallbackHosts.parse(settings.text(Setting.LOBBY_SEARCH_URL));
        if (url.isEmpty()) {
            LOG.warn("Nobody was told of the search of {}: lobby.searchUrl is not an http or https URL", room);
            return;
        }
        deliver(
                "search",
                room,
                HttpRequest.newBuilder(url.get())
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofByteArray(Json.bytes(data))));
    }

    private void deliver(String what, RoomId room, HttpRequest.Builder builder) {
        HttpRequest request = builder.timeout(TIMEOUT).build();
        String failure = "";
        for (int tries = 0; tries < TRIES; tries++) {
            if (tries > 0 && !Pauses.sleep(200L * tries)) {
                throw interrupted();
            }
            try {
                HttpResponse<InputStream> response = client.get().send(request, BodyHandlers.ofInputStream());
                response.body().close();
                int status = response.statusCode();
                if (status / 100 == 2) {
                    return;
                }
                failure = "status " + status + (status / 100 == 3 ? ", and redirects are not followed" : "");
                if (status < 500 && status != 408 && status != 429) {
                    break;
                }
            } catch (IOException | IllegalArgumentException e) {
                failure = e.getClass().getSimpleName();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw interrupted();
            }
        }
        LOG.warn("The {} of {} to {} failed: {}", what, room, request.uri().getHost(), failure);
    }

    /** Throwing leaves the chore pending, so that the room's next actor makes the call again. */
    private static IllegalStateException interrupted() {
        return new IllegalStateException("The actor stopped during a call to the application's backend");
    }
}
