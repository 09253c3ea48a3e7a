package dev.gamebase.runtime.internal.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest {
    private static final RoomId ROOM = RoomId.match("m1");

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            requests.add(exchange.getRequestMethod() + " " + path
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.getResponseHeaders().add("Location", url + "200");
            exchange.sendResponseHeaders(Integer.parseInt(path.substring(1)), -1);
            exchange.close();
        });
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({"204,1", "307,1", "404,1", "503,3"})
    void aCallbackFollowsNoRedirectAndRepeatsOnlyAfterAPassingFault(int status, int tries) {
        new Webhooks(Settings.defaults()).callback(ROOM, Json.object().put("url", url + status));
        assertThat(requests).hasSize(tries).containsOnly("PUT /" + status);
    }

    @Test
    void aCallbackToAnUnlistedHostIsNotMade() {
        new Webhooks(Settings.defaults().with(Setting.CALLBACK_HOSTS, "api.example"))
                .callback(ROOM, Json.object().put("url", url + 200));
        assertThat(requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "https://API.example/x,true",
        "https://eu.game.example:8443,true",
        "https://game.example,false",
        "https://mygame.example,false",
        "https://api.example@other.example,false"
    })
    void hostsMatchWholeOrByDomain(URI target, boolean allowed) {
        Settings settings = Settings.defaults().with(Setting.CALLBACK_HOSTS, "api.example, *.game.example");
        assertThat(new CallbackHosts(settings).allows(target)).isEqualTo(allowed);
    }

    @Test
    void aSearchIsPostedAsJson() {
        new Webhooks(Settings.defaults().with(Setting.LOBBY_SEARCH_URL, url + 202))
                .search(RoomId.lobby("ABCDEF"), Json.object().put("code", "ABCDEF"));
        assertThat(requests).containsExactly("POST /202{\"code\":\"ABCDEF\"}");
    }
}
