package dev.gamebase.client;

import static dev.gamebase.client.FakeServer.code;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client on a device that sleeps, and against a server that is busy or has lost data. */
@SuppressWarnings("FutureReturnValueIgnored")
class ResilienceTest {
    private final FakeServer server = FakeServer.seated();
    private final GamebaseClient client = server.client;

    @Test
    void theFirstPongAfterASleepCorrectsTheServersTime() {
        server.pong(10, 0, "");
        server.pong(100, 600_000, "");
        assertThat(client.serverNow().toEpochMilli()).isEqualTo(server.now() + 600_000);
    }

    @Test
    void timeSpentSuspendedDoesNotCountAsTryingToReconnect() {
        server.drop(false);
        server.pass(250);
        server.suspend(3_600_000);
        server.drop(false);
        assertThat(client.status()).isEqualTo(ConnectionStatus.RECONNECTING);
    }

    @Test
    void retryNowDialsOnceAndReplacesASilentSocket() {
        server.drop(false);
        client.retryNow();
        client.retryNow();
        assertThat(server.dialledAt).hasSize(2);
        server.accept();
        server.pass(1000);
        client.retryNow();
        server.pass(5000);
        assertThat(client.status()).isEqualTo(ConnectionStatus.RECONNECTING);
    }

    @Test
    void waitsAsLongAsAClosingServerAsks() {
        server.room("sys.closing", "{'reason':'restart','retryAfterMillis':4000}");
        server.pass(3999);
        client.retryNow();
        assertThat(server.dialledAt).hasSize(1);
        server.pass(1001);
        assertThat(server.dialledAt).hasSize(2);
    }

    @Test
    void aConnectAfterACloseWins() {
        client.close();
        var connected = client.connect();
        server.room("sys.ack", "{'inputSeq':1}");
        assertThat(connected).isCompleted();
        assertThat(client.status()).isEqualTo(ConnectionStatus.OPEN);
    }

    @Test
    void aCloseAfterThatConnectWins() {
        client.close();
        var connected = client.connect();
        client.close();
        server.room("sys.ack", "{'inputSeq':1}");
        assertThat(code(connected)).isEqualTo("CONNECT_FAILED");
        assertThat(client.status()).isEqualTo(ConnectionStatus.CLOSED);
    }

    @ParameterizedTest
    @CsvSource({"BANNED,banned,true", "BANNED,banned,false", "CLIENT_OUTDATED,outdated,true"})
    void beingTurnedAwayEndsTheRetries(String code, String reason, boolean announced) {
        var held = client.send("say");
        server.deliver("{'type':'error','payload':{'code':'" + code + "','for':'enter'}}");
        if (announced) {
            server.deliver("{'type':'sys.closing','payload':{'reason':'dropped'}}");
        } else {
            server.drop(false);
        }
        server.pass(30_000);
        assertThat(server.statuses).endsWith("CLOSED " + reason);
        assertThat(server.dialledAt).hasSize(1);
        assertThat(code(held)).isEqualTo(code);
    }

    @Test
    void anInputThatTheServerCouldNotReadFailsAndUsesNoNumber() {
        for (Object bad : List.of(nested(32), nested(1001), nested(100_000), BigInteger.TEN.pow(2000))) {
            assertThat(code(client.send("say", Map.of("n", bad)))).isEqualTo("INVALID_PAYLOAD");
        }
        client.send("say", Map.of("n", nested(31)));
        assertThat(server.take()).containsExactly("1");
    }

    @Test
    void aMessageOverTheLimitBecomesAnError() {
        String data = Base64.getEncoder().encodeToString(new byte[23_000]);
        for (int index = 0; index < 23; index++) {
            server.deliver(
                    "{'type':'sys.part','payload':{'id':1,'index':%d,'count':23,'data':'%s'}}".formatted(index, data));
        }
        assertThat(server.errors).containsExactly("MESSAGE_TOO_LARGE");
    }

    @Test
    void pacesABurstToTheServersLimit() {
        server.pong(0, 0, ",'inputsPerSecond':40");
        IntStream.range(0, 200).forEach(n -> client.send("say"));
        List<String> sent = new ArrayList<>();
        for (int tenths = 0; tenths < 45; tenths++) {
            sent.addAll(server.take());
            assertThat(sent.size()).isLessThanOrEqualTo(40 + 4 * tenths);
            server.room("sys.ack", "{'inputSeq':" + sent.size() + "}");
            server.pass(100);
        }
        assertThat(sent).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void sendsLessAndLessToAServerThatShedsItsLoad() {
        server.pong(0, 0, ",'inputsPerSecond':1000");
        IntStream.range(0, 40).forEach(n -> client.send("say"));
        List<Integer> rounds = new ArrayList<>();
        for (int passed = 0; passed < 20_000; passed += 50) {
            List<String> sent = server.take();
            if (!sent.isEmpty()) {
                rounds.add(sent.size());
            }
            sent.forEach(inputSeq -> server.deliver(
                    "{'type':'error','payload':{'code':'UNAVAILABLE','retryAfterMillis':100,'inputSeq':%s}}"
                            .formatted(inputSeq)));
            server.room("stage", "{}");
            server.pass(50);
        }
        assertThat(rounds).startsWith(40, 16, 8, 4, 2, 1).hasSizeLessThan(10);
    }

    @Test
    void asksASilentRoomWithOneInputEverMoreRarely() {
        IntStream.range(0, 10).forEach(n -> client.send("say"));
        server.pass(1000);
        assertThat(server.take()).hasSize(20);
        for (int second = 0; second < 40; second++) {
            server.pass(1000);
            server.room("stage", "{}");
        }
        assertThat(server.take()).containsOnly("1").hasSizeBetween(8, 12);
    }

    private static Object nested(int depth) {
        Object value = 0;
        for (int i = 0; i < depth; i++) {
            value = List.of(value);
        }
        return value;
    }
}
