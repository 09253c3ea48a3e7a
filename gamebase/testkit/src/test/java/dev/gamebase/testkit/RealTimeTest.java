package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.view.Precision;
import dev.gamebase.core.view.ViewKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RealTimeTest {
    private static final TickPolicy FIXED = TickPolicy.fixed(Duration.ofMillis(50));

    record Shoot() {}

    @SuppressWarnings("ArrayRecordComponent")
    record Target(
            @Precision(2) double x,
            @ViewKey String name,
            @Precision(0) float[] path,
            @Precision(4) double[] tiny) {}

    static final class State {
        long ticks;
        List<Long> seen = new ArrayList<>();
        Target target = new Target(1 / 3.0, "deer", new float[] {1.6f, -0.2f}, new double[] {0.00012, 2, 1e300});
    }

    record Hunt(TickPolicy policy) implements Game<State, Shoot> {
        @Override
        public GameSpec<State, Shoot> spec() {
            return GameSpec.of("hunt", State.class, Shoot.class)
                    .withOptions(MatchOptions.defaults().withTick(policy).withRunningTime(Duration.ofSeconds(10)))
                    .withMaxRewind(Duration.ofMillis(220));
        }

        @Override
        public State newState(GameContext context) {
            return new State();
        }

        @Override
        public void processMessage(State state, Member from, Shoot shot, GameContext context) {
            state.seen.add(context.seenTick());
        }

        @Override
        public void updateTimeDelta(State state, Duration delta, GameContext context) {
            state.ticks = context.seenTick();
        }

        @Override
        public boolean isGameOver(State state, GameContext context) {
            return false;
        }

        @Override
        public Object view(State state, Member viewer) {
            return state;
        }
    }

    @Test
    void theSeenTickIsBoundedAndSurvivesACrashAndAReplay() {
        TestRoom<State> room = TestKit.match(new Hunt(FIXED), "ann").start();
        TestPlayer ann = room.player("ann");
        room.advance(Duration.ofMillis(100));
        ann.sendAtTick(new Shoot(), -5);
        room.advance(Duration.ofMillis(900));
        for (long claim : new long[] {18, 16, 15, Long.MIN_VALUE, 21, Long.MAX_VALUE}) {
            ann.sendAtTick(new Shoot(), claim);
        }
        ann.send(new Shoot()).sendJson("{\"type\":\"shoot\",\"sys.tick\":\"soon\"}");

        assertThat(room.crash().state().seen).containsExactly(0L, 18L, 16L, 16L, 16L, 20L, 20L, 20L, 20L);
        assertThat(ann.last("view").tick()).isEqualTo(20).isEqualTo(room.state().ticks);
        String replay = room.playToEnd().replay();
        TestKit.verifyReplay(new Hunt(FIXED), replay);
        assertThatThrownBy(() -> TestKit.verifyReplay(new Hunt(FIXED), replay.replace("tick\":18", "tick\":17")))
                .hasMessageContaining("diverges");
    }

    @Test
    void withoutFixedTicksAViewDoesNotCountOthersMessages() {
        TestRoom<State> room =
                TestKit.match(new Hunt(TickPolicy.perMessage()), "ann", "bob").start();
        room.player("bob").sendAtTick(new Shoot(), 3);

        assertThat(room.player("ann").last("view").tick()).isZero();
        assertThat(room.state().seen).containsExactly(0L);
    }

    @Test
    void aViewIsRoundedAndKeyedWhileTheStateThatItHoldsStaysExact() {
        TestRoom<State> room = TestKit.match(new Hunt(FIXED), "ann").start();

        assertThat(room.player("ann").last("view").toString())
                .contains("{\"name\":\"deer\",\"x\":0.33,\"path\":[2,0],\"tiny\":[0.0001,2.0,1.0E300]}");
        assertThat(room.crash().state().target.x()).isEqualTo(1 / 3.0);
    }
}
