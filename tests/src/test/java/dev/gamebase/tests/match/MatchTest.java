package dev.gamebase.tests.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.fault.PostFault;
import dev.gamebase.tests.support.EchoMatch;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
    @ParameterizedTest
    @CsvSource({"apigateway, 1", "gateway, 2", "serve, 2"})
    void twoClientsPlayFromTheWaitStageToTheDroppedConnections(String transport, int endRepeats) {
        TestStack stack = TestStack.shared(transport);
        String gameId = stack.startMatch("echo", EchoMatch.QUICK, "ann", "bob");

        TestSocket ann = stack.enter(gameId, "ann");
        assertThat(ann.next("enter").at("/payload/memberId").asText()).isEqualTo("ann");
        ann.send("say", "n", 0);
        assertThat(ann.error().path("code").asText()).isEqualTo("NOT_RUNNING");
        await().atMost(TestSocket.PATIENCE).until(() -> stages(ann).contains("wait"));
        TestSocket bob = TestSocket.open(
                stack.socketUrl(), with -> with.header("X-Game-Id", gameId).header("X-Member-Id", "bob"));
        ann.stage("running");
        bob.stage("running");
        ann.send("say", "n", 7);
        assertThat(bob.next("said").path("payload")).isEqualTo(Json.read("{\"from\":\"ann\",\"n\":7,\"count\":1}"));
        bob.send("finish");

        for (TestSocket player : List.of(ann, bob)) {
            assertThat(player.awaitClose()).isEqualTo(1000);
            assertThat(player.payloads("result"))
                    .hasSize(endRepeats)
                    .containsOnly(Json.read("{\"reason\":\"cleared\",\"count\":1}"));
            assertThat(player.payloads("sys.closing")).first().isEqualTo(Json.read("{\"reason\":\"ended\"}"));
            assertThat(player.messages().stream()
                            .map(message -> message.path("seq").asLong()))
                    .isSorted()
                    .doesNotHaveDuplicates();
        }
        assertThat(stages(ann)).containsExactly("wait", "running", "end");
        await().atMost(TestSocket.PATIENCE).until(() -> !stack.isRunning(gameId));
        assertThat(stack.get("/matches/" + gameId).json().path("reason").asText())
                .isEqualTo("cleared");
        assertThat(stack.redis().keysWithoutExpiry()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"apigateway", "gateway", "serve"})
    void aGuestsTokenIsTakenAsASubprotocolAHeaderOrAQuery(String transport) {
        TestStack stack = TestStack.shared(transport);
        String token =
                stack.post("/guest", Map.of("name", "Ann")).json().path("token").asText();

        TestSocket browser = TestSocket.open(stack.socketUrl(), with -> with.subprotocols("bearer", token));
        TestSocket header = TestSocket.open(stack.socketUrl(), with -> with.header("Authorization", "Bearer " + token));
        TestSocket query = TestSocket.open(stack.socketUrl() + "?token=" + token);

        assertThat(browser.raw().getSubprotocol()).isEqualTo("bearer");
        for (TestSocket socket : List.of(browser, header, query)) {
            assertThat(socket.send("sys.ping", "t", 5)
                            .next("sys.pong")
                            .at("/payload/t")
                            .asInt())
                    .isEqualTo(5);
            socket.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"apigateway", "gateway", "serve"})
    void theHandshakeSaysWhyItFails(String transport) {
        TestStack stack = TestStack.shared(transport);
        EchoMatch match = EchoMatch.start(stack);

        assertThatThrownBy(() -> TestSocket.open(stack.socketUrl())).hasMessageEndingWith("401");
        assertThatThrownBy(() -> TestSocket.open(stack.socketUrl() + "?token=a.b.c"))
                .hasMessageEndingWith("401");
        assertThatThrownBy(() -> stack.enter("nothing", match.annId())).hasMessageEndingWith("400");
        assertThatThrownBy(() -> stack.enter(match.gameId(), "stranger")).hasMessageEndingWith("400");
        match.finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"apigateway", "gateway"})
    void aReplacedConnectionIsClosedAndTheGameHearsNothingMoreFromIt(String transport) {
        TestStack stack = TestStack.shared(transport);
        EchoMatch match = EchoMatch.start(stack);
        // The close waits behind the slow post that announces it, so the old socket can still send.
        stack.faults().posts(match.annId(), PostFault.delay(Duration.ofMillis(500)));

        TestSocket newer = stack.enter(match.gameId(), match.annId());
        match.ann().sendUnlessClosed("{\"type\":\"say\",\"n\":1}");
        assertThat(match.ann().next("sys.closing").at("/payload/reason").asText())
                .isEqualTo("replaced");
        match.ann().awaitClose();
        stack.faults().posts(match.annId(), PostFault.NONE);
        newer.send("say", "n", 2);

        assertThat(match.bob().next("said").at("/payload/n").asInt()).isEqualTo(2);
        newer.send("finish");
        assertThat(match.bob().next("result").at("/payload/count").asInt()).isEqualTo(1);
    }

    @Test
    void aStartEventThatArrivesAgainGivesOneRunAndOneRecord() {
        TestStack stack = TestStack.shared();
        EchoMatch match = EchoMatch.start(stack);
        ObjectNode event = TestStack.startEvent(match.gameId(), "echo", EchoMatch.QUICK, match.annId(), match.bobId());
        match.say(1);

        assertThat(stack.post("/matches", event).status()).isEqualTo(200);
        assertThat(stack.dev().invoke(event.toString()).join().failed()).isFalse();
        assertThat(match.say(2)).isEqualTo(2);
        match.finish();
        await().atMost(TestSocket.PATIENCE).until(() -> stack.dev().runningActors(match.gameId()) == 0);
        JsonNode record = stack.get("/matches/" + match.gameId()).json();

        assertThat(stack.post("/matches", event).status()).isEqualTo(200);
        assertThat(stack.dev().invoke(event.toString()).join().failed()).isFalse();
        assertThatThrownBy(() -> stack.enter(match.gameId(), match.annId())).hasMessageEndingWith("400");
        assertThat(stack.get("/matches/" + match.gameId()).json()).isEqualTo(record);
        assertThat(stack.get("/members/" + match.annId() + "/matches").json().path("matches"))
                .hasSize(1);
    }

    private static List<String> stages(TestSocket socket) {
        return socket.payloads("stage").stream()
                .map(stage -> stage.path("stage").asText())
                .distinct()
                .toList();
    }
}
