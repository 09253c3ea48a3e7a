package dev.gamebase.tests.lobby;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.client.GamebaseClient;
import dev.gamebase.client.GamebaseHttp;
import dev.gamebase.client.Guest;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plays the example card game as its users would: from the queue to the coins, the rating and the leaderboard. */
class TricksOnStackTest {
    private record Player(String id, GamebaseClient client, GamebaseHttp http) {}

    private final TestStack stack = TestStack.shared();
    private final List<Player> players = new ArrayList<>();

    @AfterEach
    void leave() {
        players.forEach(player -> player.client().close());
    }

    @Test
    void fourGuestsQueueAndPlayAndTheWinnersHaveCoinsAndLeadTheLosers() throws Exception {
        URI url = URI.create(stack.httpUrl());
        for (String name : List.of("Ann", "Bob", "Cat", "Dan")) {
            Guest guest = Guest.create(url, name);
            GamebaseClient client = GamebaseClient.builder(URI.create(stack.socketUrl()))
                    .token(guest.token())
                    .build();
            players.add(new Player(guest.memberId(), client, new GamebaseHttp(url, guest.token())));
            client.connect().get();
        }
        players.stream()
                .map(player -> player.client().commands().queue("tricks"))
                .toList()
                .forEach(CompletableFuture::join);

        await().atMost(TestSocket.PATIENCE.multipliedBy(2))
                .pollInterval(Duration.ofMillis(20))
                .until(() ->
                        players.stream().filter(TricksOnStackTest::playOrFinish).count() == 4);

        List<JsonNode> views =
                players.stream().map(each -> each.client().view().orElseThrow()).toList();
        for (Player player : players) {
            JsonNode view = views.get(players.indexOf(player));
            int seat = view.path("players").findValuesAsText("memberId").indexOf(player.id());
            boolean won = view.path("teamTricks").path(seat % 2).asInt() >= 3;
            JsonNode profile = await().atMost(TestSocket.PATIENCE)
                    .until(() -> player.http().profile(player.id(), "tricks"), read -> read.has("rating"));
            assertThat(profile.at("/data/coins").asInt()).isEqualTo(won ? 10 : 0);
            assertThat(profile.at("/rating/mu").asDouble() > 25).isEqualTo(won);

            JsonNode entry = await().atMost(TestSocket.PATIENCE)
                    .until(
                            () -> player.http()
                                    .leaderboard("tricks", Map.of("around", player.id(), "limit", 1))
                                    .at("/entries/0"),
                            JsonNode::isObject);
            assertThat(entry.path("memberId").asText()).isEqualTo(player.id());
            assertThat(entry.path("score").asDouble() > 1).isEqualTo(won);
        }
    }

    /** Plays a card if it is this player's turn, and returns whether its match is over. */
    private static boolean playOrFinish(Player player) {
        JsonNode view = player.client().view().orElse(null);
        if (view != null && !view.path("legal").isEmpty()) {
            String card = view.at("/legal/0").asText();
            player.client().send("play", Map.of("card", card)).join();
        }
        return view != null && view.path("turn").isNull();
    }
}
