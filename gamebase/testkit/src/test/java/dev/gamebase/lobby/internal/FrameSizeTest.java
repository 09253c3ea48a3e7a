package dev.gamebase.lobby.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.core.internal.room.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@link TestLobby} fails any frame that its connection could not take. */
class FrameSizeTest {
    private static final String FULL_PARTY = "{'game':'tally','preset':'party','settings':{'maxPlayers':256}}";

    @Test
    void aFullPartyFitsAPlainFrameAndItsEventsStaySmall() {
        TestLobby lobby = TestLobby.create(FULL_PARTY, TestLobby.DEFAULTS, "host");
        IntStream.range(1, 255)
                .forEach(i -> lobby.enter(new Identity("%026d".formatted(i), "Player " + i, null), "{}"));
        lobby.send("host", "lobby.search");
        lobby.client("host").frames.clear();
        lobby.client("last").reliable = false;

        assertThat(lobby.join("last").ids("players")).hasSize(256);
        lobby.send("last", "lobby.ready");

        assertThat(lobby.client("host").frames)
                .hasSize(3)
                .allMatch(frame -> frame.text().length() < 400);
    }

    @Test
    void whatAPlainFrameCannotHoldIsPaged() {
        TestLobby lobby = TestLobby.create(FULL_PARTY, TestLobby.UNLIMITED, "host");
        lobby.reconnectPlain("host");
        IntStream.range(1, 100)
                .forEach(i -> lobby.enter(new Identity(i + "界".repeat(125), "😀".repeat(40), null), "{}"));
        lobby.play("host").send("host", "finish");
        IntStream.range(0, 100).forEach(i -> lobby.chat("host", i + "😀".repeat(200)));

        Client host = lobby.reconnect("host");

        assertThat(host.ids("players")).hasSizeLessThan(100);
        assertThat(host.at("/hasMoreChat")).isEqualTo("true");
        for (String list : List.of("players", "standings")) {
            List<String> ids = new ArrayList<>();
            while (ids.size() < 100) {
                lobby.send("host", "lobby.page", "{'list':'" + list + "','offset':" + ids.size() + "}");
                ids.addAll(host.last("lobby.page").findValuesAsText("memberId"));
            }
            assertThat(ids).hasSize(100).doesNotHaveDuplicates();
        }
        List<String> lines = new ArrayList<>();
        do {
            lobby.send("host", "lobby.chatHistory", lines.isEmpty() ? "{}" : "{'before':" + lines.get(0) + "}");
            lines.addAll(0, host.last("lobby.chatHistory").findValuesAsText("id"));
        } while (host.last("lobby.chatHistory").path("hasMoreChat").asBoolean());
        assertThat(lines).hasSize(100).doesNotHaveDuplicates();
        assertThat(lobby.join("reliable").ids("players")).hasSize(101);
    }

    @Test
    void nothingOfATokenOrAGraceReachesAViewer() {
        TestLobby lobby = TestLobby.of("party", "{}", "ann");
        lobby.enter(new Identity("bob", "Bob", "patron"), "{}");
        lobby.disconnect("bob");

        assertThat(lobby.watch("sam").state().toString())
                .doesNotContain("patron", "evictAt", "lastActivity", Long.toString(lobby.now + 120_000));
    }
}
