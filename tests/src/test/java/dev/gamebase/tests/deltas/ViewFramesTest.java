package dev.gamebase.tests.deltas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.client.GamebaseClient;
import dev.gamebase.client.internal.DeltaReader;
import dev.gamebase.games.Echo;
import dev.gamebase.tests.clients.Herd;
import dev.gamebase.tests.clients.Scroll;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What views look like on the gateway's sockets. The clients' scenarios cover API Gateway. */
class ViewFramesTest {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.builder()
                .gateway()
                .games(new Herd(), new Scroll(), new Echo())
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void onlyAConnectionThatAsksGetsDeltasAndEveryViewNamesItsTick() {
        String gameId = stack.startMatch("herd", Map.of(), "plain", "whole", "asks", "bundled");
        List<JsonNode> views = new CopyOnWriteArrayList<>();
        try (TestSocket plain = stack.enter(gameId, "plain");
                TestSocket whole = stack.enterReliably(gameId, "whole", "c");
                TestSocket asks = open(gameId, "asks&client=c&deltas=1");
                GamebaseClient bundled = GamebaseClient.builder(URI.create(stack.socketUrl()))
                        .gameId(gameId)
                        .memberId("bundled")
                        .build()) {
            bundled.onMessage("view", message -> views.add(message.payload()));
            bundled.connect().join();
            asks.next("sys.delta");
            Awaitility.await().atMost(TestSocket.PATIENCE).until(() -> views.size() > 10);
            whole.send("call", "inputSeq", 1).next("sys.ack");

            assertThat(views).allSatisfy(Herd::assertExact);
            for (TestSocket socket : List.of(plain, whole)) {
                JsonNode view =
                        socket.next("view", payload -> payload.path("step").asInt() > 5);
                assertThat(view.path("tick")).isEqualTo(view.at("/payload/step"));
                assertThat(socket.payloads("sys.delta")).isEmpty();
            }
            Awaitility.await()
                    .atMost(TestSocket.PATIENCE)
                    .until(() -> whole.messages().stream()
                            .anyMatch(view -> view.path("inputSeq").asInt() == 1));
        }
    }

    @Test
    void anInputWithoutEffectIsConfirmedByAnEmptyDelta() {
        try (TestSocket ann = open(stack.startMatch("scroll", Map.of(), "ann"), "ann&client=c&deltas=1")) {
            ann.stage("running");
            ann.send("write", "length", 100, "inputSeq", 1).next("sys.ack");
            JsonNode delta = ann.send("write", "length", 100, "inputSeq", 2).next("sys.delta");

            assertThat(delta.path("inputSeq").asInt()).isEqualTo(2);
            assertThat(DeltaReader.isEmpty(delta.path("payload").asText())).isTrue();
        }
    }

    @Test
    void anInputDoesNotWaitForThoseThatItReplaces() {
        try (TestSocket ann = stack.enterReliably(stack.startMatch("echo", Map.of(), "ann"), "ann", "c")) {
            ann.stage("running");
            ann.send("[{'type':'say','n':2,'inputSeq':2},{'type':'say','n':4,'inputSeq':4,'sys.replaces':2},"
                    .concat("{'type':'say','n':1,'inputSeq':1},{'type':'say','n':3,'inputSeq':3},")
                    .concat("{'type':'say','n':7,'inputSeq':7,'sys.replaces':2}]")
                    .replace('\'', '"'));
            ann.next("sys.ack", ack -> ack.path("inputSeq").asInt() == 7);

            assertThat(ann.payloads("said")).map(said -> said.path("n").asInt()).containsExactly(1, 4, 7);
        }
    }

    @Test
    void deltasNeedReliableMode() {
        assertThatThrownBy(() -> open(stack.startMatch("echo", Map.of(), "ann"), "ann&deltas=1"))
                .isInstanceOfSatisfying(
                        TestSocket.Rejected.class,
                        refusal -> assertThat(refusal.status).isEqualTo(400));
    }

    private static TestSocket open(String gameId, String memberAndQuery) {
        return TestSocket.open(stack.socketUrl() + "?x-game-id=" + gameId + "&x-member-id=" + memberAndQuery);
    }
}
