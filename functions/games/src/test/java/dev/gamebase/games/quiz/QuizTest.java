package dev.gamebase.games.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.games.quiz.Quiz.Answer;
import dev.gamebase.games.quiz.QuizState.Phase;
import dev.gamebase.games.quiz.QuizView.PlayerView;
import dev.gamebase.testkit.RoomSetup;
import dev.gamebase.testkit.TestKit;
import dev.gamebase.testkit.TestRoom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuizTest {
    @Test
    void anOutageStopsTheQuestionsClockAndTheGracePeriods() {
        TestKit.assertDeterministic(TestKit.lobby(new Quiz(), "ann", "bob"), room -> {
            room.player("ann").send("lobby.start");
            room.finishCountdown();
            JsonNode asked = room.player("ann").view().path("question");
            room.player("bob").disconnect();

            room.outage(Duration.ofMinutes(5));

            JsonNode resumed = room.player("bob").connect().view().path("question");
            assertThat(resumed.path("index").asInt()).isEqualTo(1);
            assertThat(resumed.path("endTime").asLong())
                    .isEqualTo(asked.path("endTime").asLong() + 300_000);
            assertThat(room.asset(resumed.path("image").asText())).isPresent();
            assertThat(room.playToEnd().reason()).isEqualTo(GameEndReason.CLEARED);
        });
    }

    private static final Duration RESULTS = Duration.ofMillis(4500);

    private TestRoom<QuizState> room;

    @ParameterizedTest
    @CsvSource({
        "easy, 10, , 231750",
        "easy, 15, , 306750",
        "medium, 15, , 610500",
        "hard, 15, , 3992250",
        "hard, 30, , 6947250",
        "hard, 20, 2, 53500"
    })
    void aRunThatNobodyAnswersTakesWhatTheFormulaSays(String difficulty, int seconds, Integer count, long millis) {
        var setup = lobby("ann", "bob").set("difficulty", difficulty).set("timePerQuestion", seconds);
        room = (count == null ? setup : setup.set("questionCount", count)).start();
        long start = room.now().toEpochMilli();
        room.player("ann").send("lobby.start");
        while (room.matches().isEmpty() && !room.isClosed()) {
            // A room disconnects a member who is silent for five minutes.
            room.player("ann").send("sys.ping");
            room.player("bob").send("sys.ping");
            room.advance(Duration.ofMinutes(1));
        }

        assertThat(room.lastMatch().reason()).isEqualTo(GameEndReason.CLEARED);
        assertThat(room.lastMatch().record().path("endedAt").asLong() - start).isEqualTo(millis);
    }

    @ParameterizedTest
    @CsvSource({"0, 80, 200", "80, 80, 200", "5040, 5040, 150", "10000, 10000, 100", "10749, 10000, 100"})
    void aRightAnswerScoresByItsSpeedUntilTheGraceIsOver(long after, long counted, int points) {
        play(lobby("ann", "bob")).advance(Duration.ofMillis(after));
        answer("ann", true);
        answer("bob", false);

        assertThat(player("ann").answer().timeMillis()).isEqualTo(counted);
        assertThat(player("ann").score()).isEqualTo(points);
        assertThat(player("bob").score()).isZero();
    }

    @Test
    void anAnswerAfterTheGraceIsRefusedAlsoWhenTheNextQuestionIsOpen() {
        play(lobby("ann", "bob")).advance(Duration.ofMillis(10_751));
        answer("ann", true);
        room.advance(RESULTS).player("ann").send(new Answer(1, 0));

        assertThat(room.player("ann").errors()).containsExactly("AFTER_TIMEOUT", "AFTER_TIMEOUT");
        assertThat(view("ann").ownAnswer()).isNull();
        assertThat(player("ann").score()).isZero();
    }

    @Test
    void aBadOrSecondAnswerIsRefusedAndTheFirstStands() {
        play(lobby("ann", "bob"))
                .player("ann")
                .send("answer", Map.of("index", 1, "option", 4))
                .send("answer", Map.of("index", 1, "option", -1))
                .send(new Answer(2, 0))
                .send(new Answer(1, 3))
                .send(new Answer(1, 0));

        assertThat(room.player("ann").errors())
                .containsExactly("INVALID_PAYLOAD", "INVALID_PAYLOAD", "INVALID_PAYLOAD", "ALREADY_ANSWERED");
        assertThat(view("ann").ownAnswer()).isEqualTo(3);
    }

    @Test
    void aQuestionEndsWhenAllHaveAnsweredAndItsResultsAreHeld() {
        play(lobby("ann", "bob"));
        answer("ann", true);
        assertThat(view("bob").phase()).isEqualTo(Phase.QUESTION);
        answer("bob", true);
        assertThat(view("bob").correctOption()).isEqualTo(view("bob").ownAnswer());

        room.advance(RESULTS.minusMillis(1));
        assertThat(view("bob").phase()).isEqualTo(Phase.RESULTS);
        room.advance(Duration.ofMillis(1));
        assertThat(view("bob").question().index()).isEqualTo(2);
    }

    @Test
    void aPlayerInGraceHoldsTheQuestionOpenUntilEvicted() {
        play(lobby("ann", "bob", "cat")).player("cat").disconnect();
        answer("ann", true);
        answer("bob", true);

        room.advance(Duration.ofMillis(9999));
        assertThat(view("ann").phase()).isEqualTo(Phase.QUESTION);
        room.advance(Duration.ofMillis(1));
        assertThat(view("ann").phase()).isEqualTo(Phase.RESULTS);
        assertThat(view("ann").players()).hasSize(2);
    }

    @Test
    void aReconnectingPlayerFindsItsOwnAnswerAlsoAfterACrash() {
        play(lobby("ann", "bob")).player("ann").send(new Answer(1, 2)).disconnect();
        room.player("ann").clear();
        room.crash().advance(Duration.ofSeconds(2)).player("ann").connect();

        assertThat(view("ann").ownAnswer()).isEqualTo(2);
        assertThat(view("bob").ownAnswer()).isNull();
        assertThat(room.asset(view("ann").question().image())).isPresent();
    }

    @Test
    void threeWrongOrMissingAnswersEliminateAndTheLastPlayerStandingEndsTheRun() {
        play(lobby("ann", "bob", "cat").set("elimination", true));
        for (int lives = 2; lives >= 0; lives--) {
            answer("ann", true);
            answer("bob", true);
            room.advance(Duration.ofMillis(10_750)).advance(RESULTS);
            assertThat(player("cat").lives()).isEqualTo(lives);
        }
        answer("cat", true);
        assertThat(room.player("cat").errors()).containsExactly("ELIMINATED");

        for (int i = 0; i < 3; i++) {
            assertThat(room.matches()).isEmpty();
            answer("ann", true);
            answer("bob", false);
            room.advance(RESULTS);
        }
        assertThat(room.lastMatch().reason()).isEqualTo(GameEndReason.CLEARED);
        assertThat(room.lastMatch().scores()).isEqualTo(Map.of("ann", 1200L, "bob", 600L, "cat", 0L));
    }

    @Test
    void aLatePlayerHasNoMoreLivesThanTheWeakest() {
        play(lobby("ann", "bob").set("elimination", true).set("allowMidGameJoin", true));
        answer("ann", true);
        answer("bob", false);
        room.player("cat").connect();

        assertThat(player("cat").lives()).isEqualTo(2);
    }

    @Test
    void leavingAndJoiningAgainGivesNoLifeBack() {
        play(lobby("ann", "bob", "cat").set("elimination", true).set("allowMidGameJoin", true));
        answer("ann", true);
        answer("bob", true);
        answer("cat", false);
        room.player("cat").send("lobby.leave");
        room.player("cat").connect();

        assertThat(player("cat").lives()).isEqualTo(2);
    }

    @Test
    void numbersOutOfRangeAreClamped() {
        play(lobby("ann", "bob").set("timePerQuestion", 3_000_000_000L).set("questionCount", Long.MIN_VALUE));

        assertThat(view("ann").totalQuestions()).isEqualTo(1);
        assertThat(room.now().plusSeconds(30)).isEqualTo(view("ann").question().endTime());
    }

    @Test
    void badSettingsAreRefusedAndChangeNothing() {
        room = lobby("ann", "bob").start();
        for (var settings : List.of(
                Map.of("timePerQuestion", "long"), Map.of("questionCount", 1.5), Map.of("regionFilter", "atlantis"))) {
            room.player("ann").send("lobby.updateSettings", Map.of("settings", settings));
        }
        room.player("ann").send("lobby.start");
        room.finishCountdown();

        assertThat(room.player("ann").errors()).hasSize(3).containsOnly("INVALID_PAYLOAD");
        assertThat(view("ann").totalQuestions()).isEqualTo(15);
    }

    @Test
    void anInvitedMatchIsPlayedToItsEndAndAnnouncesEachStageOnce() {
        room = TestKit.match(new Quiz(), "ann", "bob").set("questionCount", 1).start();
        room.player("ann").clear();
        answer("ann", true);
        room.playToEnd();

        assertThat(view("ann").phase()).isEqualTo(Phase.FINISHED);
        assertThat(room.lastMatch().scores()).isEqualTo(Map.of("ann", 200L, "bob", 0L));
        assertThat(room.player("ann").frames("stage")).hasSize(1);
    }

    @Test
    void botsPlayARunTheSameAfterEveryRestore() {
        var setup = TestKit.match(new Quiz()).bots(4).set("regionFilter", "centralAmerica");
        TestKit.assertDeterministic(setup, played -> {
            played.playToEnd();
            assertThat(played.lastMatch().reason()).isEqualTo(GameEndReason.CLEARED);
            assertThat(played.lastMatch().scores().values()).hasSize(4).anyMatch(score -> score > 0);
        });
    }

    private static RoomSetup<QuizState> lobby(String... players) {
        return TestKit.lobby(new Quiz(), players).set("timePerQuestion", 10);
    }

    private TestRoom<QuizState> play(RoomSetup<QuizState> setup) {
        room = setup.start();
        room.player("ann").send("lobby.start");
        return room.finishCountdown();
    }

    private void answer(String player, boolean right) {
        var question = room.state().question;
        room.player(player).send(new Answer(question.index(), (question.draw().correct() + (right ? 0 : 1)) % 4));
    }

    private QuizView view(String viewer) {
        return room.player(viewer).view(QuizView.class);
    }

    private PlayerView player(String memberId) {
        return view("ann").players().stream()
                .filter(player -> player.memberId().equals(memberId))
                .findAny()
                .orElseThrow();
    }
}
