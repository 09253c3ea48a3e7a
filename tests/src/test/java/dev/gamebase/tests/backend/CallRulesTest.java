package dev.gamebase.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.core.Refusal;
import dev.gamebase.testkit.TestKit;
import dev.gamebase.testkit.TestRoom;
import dev.gamebase.tests.backend.Market.Buy;
import dev.gamebase.tests.backend.Market.Finish;
import dev.gamebase.tests.backend.Market.Gift;
import dev.gamebase.tests.backend.Market.Order;
import dev.gamebase.tests.backend.Market.Receipt;
import dev.gamebase.tests.backend.Market.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Calls and messages in the test kit, on virtual time. */
class CallRulesTest {
    private final Market game = new Market();

    @Test
    void eachOutcomeReachesTheGameOnceAndTheReplayMakesNoCall() {
        AtomicInteger calls = new AtomicInteger();
        TestRoom<State> room = TestKit.match(game, "ann")
                .answer(Buy.class, buy -> {
                    calls.incrementAndGet();
                    return switch (buy.item()) {
                        case "hat" -> new Receipt(7);
                        case "crown" -> throw new Refusal("TOO_POOR", "No");
                        case "junk" -> Map.of("coinsLeft", "many");
                        default -> null;
                    };
                })
                .start();
        for (String item : List.of("ghost", "hat", "crown", "junk")) {
            room.player("ann").send(new Order(item, 20));
            room.crash();
        }
        room.advance(Duration.ofMillis(19_999)).crash();
        assertThat(room.state().notes).hasSize(3).startsWith("hat: left 7", "crown: TOO_POOR No");
        assertThat(room.state().notes.get(2)).contains("INVALID_ANSWER", "coinsLeft");
        room.advance(Duration.ofMillis(1)).crash().sendFromBackend(new Gift(5));
        assertThat(room.state().notes).hasSize(5).endsWith("ghost: timed out", "gift 5");

        room.player("ann").send(new Finish());
        TestKit.verifyReplay(game, room.lastMatch().replay());
        assertThat(calls).hasValue(4);
        assertThat(room.lastMatch().record().path("privateReplay").asBoolean()).isTrue();
        assertThatThrownBy(() -> TestKit.verifyReplay(
                        game, room.lastMatch().replay().replace("\"coinsLeft\":7", "\"coinsLeft\":8")))
                .hasMessageContaining("diverges");
    }

    @Test
    void aMoveThatIsRefusedOrPassesABoundMakesNoCall() {
        AtomicInteger calls = new AtomicInteger();
        TestRoom<State> room = TestKit.match(game, "ann")
                .answer(Buy.class, buy -> calls.incrementAndGet() > 64 ? new Receipt(0) : null)
                .tolerateFailures()
                .start();
        room.player("ann")
                .send(new Order("regret", 5))
                .send(new Order("x".repeat(17_000), 5))
                .send(new Order("hat", 0));
        assertThat(calls).hasValue(0);
        for (int i = 0; i < 65; i++) {
            room.player("ann").send(new Order("hat", 5));
        }
        assertThat(calls).hasValue(64);
        assertThat(room.player("ann").errors()).containsExactly("REGRET", "GAME_FAILED", "GAME_FAILED", "GAME_FAILED");
        assertThat(room.failures().toString()).contains("over 16 KB", "one second to one day", "64 calls");

        room.advance(Duration.ofSeconds(5)).player("ann").send(new Order("hat", 5));
        assertThat(room.state().notes).hasSize(65).endsWith("hat: left 0");
    }

    @Test
    void aMessageOnWhichTheGameFailsChangesNothing() {
        TestRoom<State> room = TestKit.match(game, "ann").tolerateFailures().start();
        assertThatThrownBy(() -> room.sendFromBackend(new Gift(13))).hasMessageContaining("nothing has changed");
        assertThatThrownBy(() -> room.sendFromBackend(new Gift(0))).hasMessage("A gift has coins");
        room.crash().sendFromBackend(new Gift(100));
        assertThat(room.state().notes).containsExactly("gift 100");
        TestKit.verifyReplay(game, room.lastMatch().replay());
    }

    @Test
    void aLobbysNextMatchDoesNotHearTheResultOfAnEarlierOnesCall() {
        TestRoom<State> room =
                TestKit.lobby(game, "ann", "bob").answer(Buy.class, buy -> null).start();
        room.player("ann").send("lobby.start");
        room.finishCountdown()
                .player("ann")
                .send(new Order("old", 60))
                .send(new Finish())
                .send("lobby.start");
        room.finishCountdown().sendFromBackend(new Gift(1)).player("ann").send(new Order("new", 60));
        room.advance(Duration.ofSeconds(61));
        assertThat(room.state().notes).containsExactly("gift 1", "new: timed out");
    }

    @Test
    void aCallThatTheTestDoesNotAnswerFailsIt() {
        TestRoom<State> room = TestKit.match(game, "ann").start();
        assertThatThrownBy(() -> room.player("ann").send(new Order("hat", 5))).hasMessageContaining("RoomSetup.answer");
    }
}
