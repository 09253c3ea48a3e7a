package dev.gamebase.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest {
    private final FakeServer server = FakeServer.seated();

    @Test
    void aFirstHandshakeThatFailsIsNotTriedAgain() {
        FakeServer fresh = new FakeServer(false);
        fresh.drop(false);
        fresh.pass(30_000);
        assertThat(FakeServer.code(fresh.connected())).isEqualTo("CONNECT_FAILED");
        assertThat(fresh.dialledAt).hasSize(1);
    }

    @Test
    void backsOffUpToTenSecondsAndGivesUpInTheEnd() {
        server.drop(false);
        for (int attempt = 0; server.client.status() != ConnectionStatus.CLOSED; attempt++) {
            long lostAt = server.now();
            long ceiling = Math.min(10_000, 250L << attempt);
            server.pass(ceiling);
            assertThat(server.dialledAt.get(attempt + 1) - lostAt).isBetween(ceiling / 2, ceiling);
            server.drop(false);
        }
        assertThat(server.statuses).endsWith("RECONNECTING dropped", "CLOSED unreachable");
    }

    @ParameterizedTest
    @CsvSource({"2000,125,250", "500,5000,10000"})
    void theBackoffGrowsOnlyWhileConnectionsCloseAtOnce(long lasts, long least, long most) {
        long waited = 0;
        for (int restart = 1; restart <= 8; restart++) {
            server.pass(lasts);
            server.drop(false);
            long lostAt = server.now();
            while (server.dialledAt.size() == restart) {
                server.pass(25);
            }
            waited = server.dialledAt.get(restart) - lostAt;
            server.accept();
        }
        assertThat(waited).isBetween(least, most);
    }

    @Test
    void givesUpWhenTheServerRefusesItsIdentity() {
        server.drop(false);
        server.pass(250);
        server.drop(true);
        assertThat(server.statuses).endsWith("CLOSED refused");
    }

    @Test
    void replacesASocketThatAnswersNoPings() {
        server.pass(20_250);
        assertThat(server.statuses).endsWith("RECONNECTING the server is silent");
        assertThat(server.dialledAt).hasSize(2);
    }

    @Test
    void takesTheServersClockFromTheQuickestPing() {
        pong(20, 5000);
        pong(400, 5150);
        assertThat(server.client.serverNow().toEpochMilli()).isEqualTo(server.now() + 5000);
        assertThat(server.client.latency()).contains(Duration.ofMillis(400));
    }

    @ParameterizedTest
    @CsvSource({
        "replaced,CLOSED",
        "ended,CLOSED",
        "dropped,CLOSED",
        "error,CLOSED",
        "silent,RECONNECTING",
        "restart,RECONNECTING"
    })
    void theReasonForAClosingDecidesWhetherItReconnects(String reason, ConnectionStatus status) {
        server.room("sys.closing", "{'reason':'" + reason + "'}");
        assertThat(server.statuses).endsWith(status + " " + reason);
    }

    @Test
    void doesNotReconnectAfterAKick() {
        server.room("lobby.kicked", "{}");
        server.drop(false);
        assertThat(server.statuses).endsWith("CLOSED kicked");
    }

    @Test
    void staysClosedWhenTheDropAtTheEndOfAMatchOvertakesItsReason() {
        FakeServer match = new FakeServer(true);
        match.accept();
        match.seat("s1", 0);
        match.room("stage", "{'stage':'end'}");
        match.drop(false);
        assertThat(match.statuses).endsWith("CLOSED ended");
    }

    @Test
    void leavesTheLobbyBeforeItCloses() {
        server.client.close();
        assertThat(server.frames).last().asString().contains("lobby.leave");
        assertThat(server.client.status()).isEqualTo(ConnectionStatus.OPEN);
        server.room("sys.ack", "{'inputSeq':1}");
        assertThat(FakeServer.code(server.client.send("say"))).isEqualTo("CLOSED");
    }

    private void pong(long trip, long ahead) {
        long sent = server.now();
        server.pass(trip);
        server.deliver("{'type':'sys.pong','payload':{'t':" + sent + ",'time':" + (sent + trip / 2 + ahead) + "}}");
    }
}
