package dev.gamebase.lobby.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.core.internal.room.ChoreKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartyTest {
    @Test
    void aPartyGoesThroughItsStagesOnItsOwnActorAndKeepsBothStartTimes() {
        TestLobby lobby = TestLobby.of("party", "{}", "ann", "bob");
        lobby.refuses("STALE_ROUND", "bob", "lobby.ready", "{}");
        lobby.advance(60_000);
        lobby.send("ann", "lobby.search");
        lobby.send("ann", "lobby.ready", "{'round':1}");
        lobby.send("bob", "lobby.ready");
        lobby.advance(3000);
        lobby.send("bob", "finish");

        Client bob = lobby.client("bob");
        assertThat(bob.events("STAGE_CHANGED"))
                .extracting(event -> event.path("stage").asText())
                .containsExactly("SEARCHING", "READY", "PLAYING", "LOBBY");
        assertThat(bob.state().path("playStartedAt").asLong()
                        - bob.state().path("createdAt").asLong())
                .isEqualTo(63_000);
    }

    @Test
    void aNewRoundVoidsEveryAnswerAndKeepsTheRoster() {
        TestLobby lobby = TestLobby.of("party", "{}", "ann", "bob");
        lobby.send("ann", "lobby.search");
        lobby.send("bob", "lobby.ready");
        lobby.send("ann", "lobby.search");

        assertThat(lobby.client("bob").state().findValuesAsText("isReady")).containsExactly("false", "false");
        lobby.refuses("STALE_ROUND", "bob", "lobby.ready", "{'round':1}");
    }

    @Test
    void thePercentageCountdownFiresOnTimeAcrossARestoreWithNobodyConnected() {
        TestLobby lobby = halfReady();
        List.of("ann", "bob", "cat", "dan").forEach(lobby::disconnect);
        lobby.advance(29_999);
        lobby.restore();
        assertThat(lobby.at("/phase")).isEqualTo("WAITING");

        lobby.advance(1);

        assertThat(lobby.at("/phase")).isEqualTo("STARTING");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unready", "leave", "join"})
    void theCountdownIsClearedWhenTheShareFalls(String cause) {
        TestLobby lobby = halfReady();
        switch (cause) {
            case "unready" -> lobby.send("bob", "lobby.ready");
            case "leave" -> lobby.send("bob", "lobby.leave");
            default -> lobby.join("eve");
        }
        lobby.advance(60_000);

        assertThat(lobby.client("ann").events("READY_COUNTDOWN"))
                .extracting(event -> event.path("readyEndsAt").isNull())
                .containsExactly(false, true);
        assertThat(lobby.at("/phase")).isEqualTo("WAITING");
    }

    @Test
    void theLastUnreadyPlayerLeavingStartsTheMatch() {
        TestLobby lobby = halfReady();
        lobby.send("cat", "lobby.leave");
        lobby.send("dan", "lobby.leave");

        assertThat(lobby.at("/phase")).isEqualTo("STARTING");
        assertThat(lobby.at("/readyEndsAt")).isEqualTo("null");
    }

    @Test
    void theBackendFindsAServerOnWhichTheLobbyRunsNoMatch() {
        TestLobby lobby = searching();
        assertThat(lobby.chores(ChoreKind.SEARCH).get(0).path("searchId").asInt())
                .isEqualTo(1);
        lobby.refuses("NOT_ALLOWED", "ann", "lobby.start", "{}");
        lobby.refuses("INVALID_PAYLOAD", () -> lobby.service("search", "{}"));
        lobby.service("search", "{'server':'game.example:7777','searchId':1}");
        lobby.play("ann");

        assertThat(lobby.client("bob").at("/server")).isEqualTo("game.example:7777");
        assertThat(lobby.client("bob").at("/stage")).isEqualTo("PLAYING");
        lobby.refuses("NOT_RUNNING", "ann", "finish", "{}");
        lobby.send("ann", "lobby.search");
        lobby.refuses("STALE_ROUND", () -> lobby.service("search", "{'server':'old','searchId':1}"));
    }

    @Test
    void aSearchThatFailsOrTimesOutReturnsToTheLobby() {
        TestLobby lobby = searching();
        lobby.service("search", "{'failure':'No capacity'}");
        lobby.send("ann", "lobby.search");
        lobby.advance(60_000);

        assertThat(lobby.client("bob").events("STAGE_CHANGED"))
                .extracting(event -> event.path("failure").asText())
                .containsExactly("", "No capacity", "", "The search timed out");
        assertThat(lobby.at("/stage")).isEqualTo("LOBBY");
        lobby.refuses("STALE_ROUND", () -> lobby.service("search", "{'server':'late'}"));
    }

    @Test
    void aGameHostedElsewhereCannotSearchWithoutABackend() {
        TestLobby.create("{'game':'remote'}", TestLobby.DEFAULTS, "ann")
                .refuses("NOT_ALLOWED", "ann", "lobby.search", "{}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SERVER", "MODERATION"})
    void aPartyThatTheBackendEndsKeepsItsStage(String reason) {
        TestLobby lobby = searching();
        lobby.refuses("INVALID_PAYLOAD", () -> lobby.service("end", "{'reason':'HOST'}"));
        lobby.service("end", "{'reason':'" + reason + "','note':'Sorry'}");
        lobby.advance(TestLobby.HOUR);

        assertThat(lobby.client("bob").last("lobby.ended"))
                .isEqualTo(TestLobby.json("{'reason':'" + reason + "','note':'Sorry'}"));
        assertThat(lobby.at("/stage")).isEqualTo("SEARCHING");
        assertThat(lobby.at("/live")).isEqualTo("false");
    }

    private static TestLobby searching() {
        TestLobby lobby = TestLobby.create("{'game':'tally','preset':'party'}", TestLobby.WITH_BACKEND, "ann", "bob");
        lobby.send("ann", "lobby.search");
        return lobby;
    }

    private static TestLobby halfReady() {
        TestLobby lobby = TestLobby.of("party", "{'readyAutoPct':50}", "ann", "bob", "cat", "dan");
        lobby.send("ann", "lobby.search");
        lobby.send("ann", "lobby.ready");
        lobby.send("bob", "lobby.ready");
        return lobby;
    }
}
