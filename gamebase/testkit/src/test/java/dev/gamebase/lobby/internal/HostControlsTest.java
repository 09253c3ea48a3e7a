package dev.gamebase.lobby.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.lobby.LobbyRules;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostControlsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "start",
                "restart",
                "stop",
                "search",
                "addBot",
                "kick",
                "transferHost",
                "setCoHost",
                "updateSettings",
                "end"
            })
    void aPlainMemberControlsNothing(String command) {
        TestLobby.of("party", "{}", "ann", "bob")
                .refuses("NOT_HOST", "bob", "lobby." + command, "{'memberId':'ann','settings':{}}");
    }

    @ParameterizedTest
    @CsvSource({"lobby,true", "room,false", "party,false"})
    void aKickedMemberIsToldAndReturnsOnlyToALobby(String preset, boolean mayReturn) {
        TestLobby lobby = TestLobby.of(preset, "{}", "ann", "bob");
        lobby.send("ann", "lobby.kick", "{'memberId':'bob'}");

        assertThat(lobby.client("bob").last("lobby.kicked").path("reason").asText())
                .isEqualTo("Kicked by host");
        assertThat(lobby.isSeated("bob")).isFalse();
        assertThat(lobby.client("ann").events("PLAYER_KICKED")).hasSize(1);
        assertThat(lobby.client("ann").chat()).endsWith("bob was kicked by the host");
        if (mayReturn) {
            assertThat(lobby.join("bob").ids("players")).containsExactly("ann", "bob");
        } else {
            lobby.refuses("KICKED", () -> lobby.join("bob"));
        }
    }

    @Test
    void theHostRoleGoesOnlyToAnotherPersonWhoPlays() {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann", "bob");
        Client sam = lobby.watch("sam");
        lobby.send("ann", "lobby.addBot");
        for (String target : List.of("ann", "sam", "nobody", sam.at("/players/2/memberId"))) {
            lobby.refuses("INVALID_PAYLOAD", "ann", "lobby.transferHost", "{'memberId':'" + target + "'}");
        }

        lobby.send("ann", "lobby.transferHost", "{'memberId':'bob'}");

        assertThat(sam.state().path("players").findValuesAsText("isHost")).containsExactly("false", "true", "false");
        lobby.refuses("NOT_HOST", "ann", "lobby.start", "{}");
    }

    @Test
    void aCoHostManagesButDoesNotOutrankTheHost() {
        TestLobby lobby = TestLobby.of("party", "{}", "ann", "bob", "cat", "dan");
        lobby.send("ann", "lobby.setCoHost", "{'memberId':'bob'}");
        lobby.send("ann", "lobby.setCoHost", "{'memberId':'cat'}");

        lobby.refuses("NOT_HOST", "bob", "lobby.kick", "{'memberId':'ann'}");
        lobby.refuses("NOT_HOST", "bob", "lobby.kick", "{'memberId':'cat'}");
        lobby.refuses("NOT_HOST", "bob", "lobby.end", "{}");
        lobby.send("bob", "lobby.kick", "{'memberId':'dan'}");
        assertThat(lobby.play("bob").at("/phase")).isEqualTo("PLAYING");
        lobby.send("ann", "lobby.setCoHost", "{'memberId':'bob','coHost':false}");
        lobby.refuses("NOT_HOST", "bob", "lobby.stop", "{}");
    }

    @ParameterizedTest
    @CsvSource({
        "lobby,maxPlayers,99,16",
        "room,maxPlayers,99,40",
        "party,maxPlayers,1e30,256",
        "lobby,maxPlayers,-5,2",
        "lobby,maxSpectators,99999999999999999999,50",
        "lobby,maxSpectators,-1,0",
        "lobby,autoStartThreshold,99,8",
        "party,readyAutoSec,1,5",
        "party,readyAutoSec,301,300",
        "party,readyAutoPct,101,100",
        "lobby,goal,7,7"
    })
    void numbersAreClamped(String preset, String name, String given, String kept) {
        TestLobby lobby = TestLobby.of(preset, "{}", "ann", "bob");
        lobby.configure("ann", "{'" + name + "':" + given + "}");

        assertThat(lobby.client("bob").events("SETTINGS_UPDATED")).hasSize(1);
        assertThat(lobby.client("bob").at("/settings/" + name)).isEqualTo(kept);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'isPublic':'yes'}",
                "{'maxPlayers':'4'}",
                "{'maxPlayers':4.5}",
                "{'isPublic':true,'goal':'x'}",
                "[]"
            })
    void aWrongTypeIsRefusedOnCreationAndLater(String settings) {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann");

        lobby.refuses("INVALID_PAYLOAD", () -> lobby.configure("ann", settings));
        lobby.refuses("INVALID_PAYLOAD", () -> TestLobby.of("lobby", settings, "ann"));
    }

    @Test
    void unknownNamesAreRefused() {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann");

        lobby.refuses("INVALID_PAYLOAD", "ann", "lobby.dance", "{}");
        lobby.refuses("INVALID_PAYLOAD", () -> TestLobby.of("arena", "{}", "ann"));
        lobby.refuses("UNKNOWN_GAME", () -> lobby.configure("ann", "{'game':'chess'}"));
    }

    @Test
    void capacityIsNotLoweredBelowThosePresent() {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann", "bob", "cat");
        lobby.configure("ann", "{'maxPlayers':2}");

        assertThat(lobby.at("/settings/maxPlayers")).isEqualTo("3");
    }

    @Test
    void settingsAndTheGameChangeOnlyBetweenMatches() {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann", "bob").play("ann");
        lobby.refuses("LOBBY_IN_GAME", () -> lobby.configure("ann", "{'maxPlayers':4}"));
        lobby.send("ann", "finish");

        lobby.configure("ann", "{'game':'duel'}");
        lobby.play("ann").send("ann", "finish");

        Client bob = lobby.client("bob");
        assertThat(bob.at("/settings/maxPlayers")).isEqualTo("2");
        assertThat(bob.state().path("settings").has("goal")).isFalse();
        assertThat(bob.state().path("matchHistory").findValuesAsText("game")).containsExactly("duel", "tally");
    }

    @Test
    void aGameThatCannotSeatEveryoneIsRefused() {
        TestLobby lobby = TestLobby.of("lobby", "{}", "ann", "bob");
        lobby.send("ann", "lobby.addBot");

        lobby.refuses("LOBBY_FULL", () -> lobby.configure("ann", "{'game':'duel'}"));
        lobby.refuses("NOT_ALLOWED", () -> lobby.configure("ann", "{'game':'late'}"));
    }

    @Test
    void aGamesOwnRulesHoldUnderAnyPreset() {
        TestLobby lobby = TestLobby.create(
                "{'game':'duel','preset':'party','settings':{'maxPlayers':99}}", TestLobby.DEFAULTS, "ann");

        assertThat(lobby.at("/stage")).isEqualTo("LOBBY");
        assertThat(lobby.at("/settings/maxPlayers")).isEqualTo("2");
        assertThatThrownBy(() -> LobbyRules.room().withGrace(Duration.ofHours(2)))
                .hasMessageContaining("grace");
    }
}
