package dev.gamebase.games.tricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.core.GameEndReason;
import dev.gamebase.games.tricks.Tricks.Play;
import dev.gamebase.games.tricks.Tricks.Purse;
import dev.gamebase.games.tricks.Tricks.Settings;
import dev.gamebase.testkit.TestKit;
import dev.gamebase.testkit.TestPlayer;
import dev.gamebase.testkit.TestRoom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TricksTest {
    private static final String[] FOUR = {"ann", "bob", "cat", "dan"};

    @ParameterizedTest
    @CsvSource({
        "10-hearts K-hearts 9-hearts J-hearts, 1",
        "9-hearts A-clubs A-diamonds K-clubs, 0",
        "A-hearts 9-spades K-hearts Q-hearts, 1",
        "A-hearts 9-spades 10-spades A-clubs, 2"
    })
    void theHighestTrumpOrElseTheHighestOfTheSuitLedTakesATrick(String trick, int winner) {
        assertThat(Cards.winner(List.of(trick.split(" ")), "spades")).isEqualTo(winner);
    }

    @Test
    void aPlayerFollowsSuitIfItCanAndTheBotSpendsNoMoreThanItMust() {
        List<String> hand = List.of("9-spades", "9-hearts", "Q-hearts", "A-hearts");
        List<String> hearts = Cards.legal(hand, List.of("J-hearts", "A-clubs"));
        assertThat(hearts).containsExactly("9-hearts", "Q-hearts", "A-hearts");
        assertThat(Cards.legal(hand, List.of("J-clubs"))).isEqualTo(hand);

        assertThat(Cards.choose(hearts, List.of("J-hearts"), "spades", false)).isEqualTo("Q-hearts");
        assertThat(Cards.choose(hearts, List.of("J-hearts"), "spades", true)).isEqualTo("9-hearts");
        assertThat(Cards.choose(hand, List.of("A-clubs"), "spades", false)).isEqualTo("9-spades");
    }

    @Test
    void onlyALegalCardInTurnIsTaken() {
        var room = TestKit.match(new Tricks(), FOUR).start();
        TestPlayer leader = room.player(view(room.player("ann")).turn());
        String card = view(leader).legal().get(0);
        leader.send(new Play("joker")).send(new Play(card));
        leader.send(new Play(view(leader).hand().get(0)));

        assertThat(leader.errors()).containsExactly("ILLEGAL_CARD", "NOT_YOUR_TURN");
        assertThat(view(leader).hand()).hasSize(4).doesNotContain(card);
        assertThat(view(leader).legal()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void nobodyIsSentACardBeforeItIsPlayedAndEachWinnerGetsTenCoins(long seed) {
        var room = TestKit.match(new Tricks(), FOUR).observers("eve").seed(seed).start();
        List<String> played = new ArrayList<>();
        while (room.matches().isEmpty()) {
            for (String id : List.of("ann", "bob", "cat", "dan", "eve")) {
                List<String> hidden = Cards.deck(5);
                hidden.removeAll(played);
                room.state().chairOf(id).ifPresent(chair -> hidden.removeAll(chair.hand));
                TestPlayer player = room.player(id).send(new Play("joker")).connect();
                assertThat(player.frames().stream().map(frame -> frame.payload().toString()))
                        .noneMatch(frame -> hidden.stream().anyMatch(frame::contains));
            }
            TestPlayer next = room.player(view(room.player("eve")).turn());
            played.add(view(next).legal().get(0));
            next.send(new Play(played.get(played.size() - 1)));
        }

        TricksView last = view(room.player("eve"));
        assertThat(played).hasSize(20).doesNotHaveDuplicates();
        assertThat(last.turn()).isNull();
        assertThat(last.players()).extracting(TricksView.PlayerView::team).containsExactly(0, 1, 0, 1);
        assertThat(last.players())
                .allSatisfy(player -> assertThat(room.profiles().get(player.memberId(), Purse.class))
                        .isEqualTo(new Purse(last.teamTricks().get(player.team()) >= 3 ? 10 : 0)));
        assertThat(room.profiles().leaderboard("all")).isEmpty();
    }

    @Test
    void theTimerPlaysForASlowPlayerAlsoAfterACrashButNotDuringAnOutage() {
        var room = TestKit.match(new Tricks(), FOUR).start();
        TestPlayer slow = room.player(view(room.player("ann")).turn());
        room.outage(Duration.ofMinutes(1));
        room.advance(Duration.ofMillis(14_999)).crash();
        assertThat(view(slow).turnEndsAt()).isEqualTo(room.now().plusMillis(1));
        assertThat(view(slow).hand()).hasSize(5);

        room.advance(Duration.ofMillis(1));
        assertThat(slow.last("playedForYou").payload().path("card").asText())
                .isEqualTo(view(slow).trick().get(0).card());
        assertThat(room.playToEnd().reason()).isEqualTo(GameEndReason.CLEARED);
    }

    @ParameterizedTest
    @CsvSource({"4, 11", "3, 5", "2, 1"})
    void botsPlayAnInvitedMatchOfAnySizeTheSameWayTwice(int bots, int cards) {
        TestKit.assertDeterministic(TestKit.match(new Tricks()).bots(bots).settings(new Settings(cards, 15)), room -> {
            room.playToEnd();
            assertThat(room.state().tricksOf(0) + room.state().tricksOf(1)).isEqualTo(cards);
        });
    }

    @Test
    void anEvenNumberOfCardsIsRefused() {
        assertThatThrownBy(() -> new Settings(4, 15)).hasMessageContaining("odd number");
    }

    @Test
    void inALobbyTheBotFinishesForLeaversWhoWinNothing() {
        TestRoom<TricksState> room = TestKit.lobby(new Tricks(), FOUR).start();
        room.player("ann").send("lobby.start");
        room.finishCountdown().player("ann").send("lobby.stop");
        assertThat(room.player("ann").errors()).hasSize(1);
        Stream.of("ann", "bob", "cat").forEach(id -> room.player(id).send("lobby.leave"));

        // Dan's five turns time out, which leaves too little time for any other to do so.
        room.advanceUntil(() -> !room.matches().isEmpty(), Duration.ofSeconds(5 * 15 + 14));
        assertThat(room.lastMatch().reason()).isEqualTo(GameEndReason.CLEARED);
        assertThat(room.lastMatch().record().path("left")).hasSize(3);
        assertThat(Stream.of("ann", "bob", "cat").map(id -> room.profiles().get(id, Purse.class)))
                .containsOnly(new Purse(0));
    }

    @Test
    void aLeaverWhoJoinsAgainHasItsHandBack() {
        TestRoom<TricksState> room = TestKit.lobby(new Tricks(), FOUR).start();
        room.player("ann").send("lobby.start");
        TestPlayer bob = room.finishCountdown().player("bob");
        List<String> hand = view(bob).hand();
        bob.send("lobby.leave").clear().connect();

        assertThat(view(bob).hand()).isEqualTo(hand);
        assertThat(room.playToEnd().record().path("left")).isEmpty();
    }

    @Test
    void onePersonGetsARankedMatchAgainstBotsWithinSeconds() {
        var queue = TestKit.queue(new Tricks()).enqueue("ann");
        TestPlayer ann = queue.player("ann");
        queue.advanceUntil(() -> !ann.frames("view").isEmpty(), Duration.ofSeconds(9));
        assertThat(view(ann).players()).hasSize(4);

        queue.crash().advanceUntil(() -> !ann.frames("sys.profile").isEmpty(), Duration.ofMinutes(2));
        boolean won = queue.matches().get(0).scores().get("ann") >= 3;
        assertThat(queue.profiles().get("ann", Purse.class).coins()).isEqualTo(won ? 10 : 0);
        assertThat(queue.profiles().rating("ann").mu() > 25).isEqualTo(won);
        assertThat(queue.profiles().leaderboard("all")).containsOnlyKeys("ann");
    }

    @Test
    void aRankedMatchThatEveryoneLeavesPutsThemAllOnTheLeaderboardAsLosers() {
        var queue = TestKit.queue(new Tricks()).enqueue("ann", "bob");
        queue.advanceUntil(() -> !queue.player("ann").frames("view").isEmpty(), Duration.ofSeconds(9));
        Stream.of("ann", "bob").forEach(id -> queue.player(id).send("lobby.leave"));
        queue.advance(Duration.ofMinutes(5));

        assertThat(queue.profiles().leaderboard("all")).containsOnlyKeys("ann", "bob");
        assertThat(Stream.of("ann", "bob").map(queue.profiles()::rating)).allMatch(rating -> rating.mu() < 25);
    }

    private static TricksView view(TestPlayer player) {
        return player.view(TricksView.class);
    }
}
