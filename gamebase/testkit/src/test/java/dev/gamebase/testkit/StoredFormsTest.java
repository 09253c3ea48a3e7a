package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Values that are easy to store and then fail to come back. */
class StoredFormsTest {
    sealed interface Weapon {}

    record Sword(int edge) implements Weapon {}

    record Bow(int range) implements Weapon {}

    record Loadout(Weapon weapon) {}

    record Look() {}

    static final class State {
        BigInteger cookies = BigInteger.TEN.pow(2000);
        BigDecimal interest = new BigDecimal("1.01").pow(900);
        Map<String, Integer> boards = new HashMap<>(Map.of("x".repeat(60_000), 1));
        Loadout chosen;
        Loadout given;
    }

    private static final class Idle implements Game<State, Look> {
        @Override
        public GameSpec<State, Look> spec() {
            return GameSpec.of("idle", State.class, Look.class)
                    .withChoice(new Loadout(new Sword(1)))
                    .withMemberData(new Loadout(new Sword(2)));
        }

        @Override
        public State newState(GameContext context) {
            return new State();
        }

        @Override
        public void processMessage(State state, Member from, Look look, GameContext context) {
            state.chosen = context.choice(from.id(), Loadout.class);
            state.given = context.memberData(from.id(), Loadout.class);
        }

        @Override
        public boolean isGameOver(State state, GameContext context) {
            return false;
        }
    }

    @Test
    void veryLongNumbersAndKeysAreRestored() {
        assertThat(TestKit.match(new Idle(), "ann").start().crash().state())
                .usingRecursiveComparison()
                .isEqualTo(new State());
    }

    @Test
    void aChoiceAndTrustedDataMayHoldASealedType() {
        TestRoom<State> room = TestKit.lobby(new Idle(), "ann", "bob").start();
        room.player("ann").send("lobby.choose", Map.of("choice", Map.of("weapon", Map.of("type", "bow", "range", 9))));
        assertThat(room.player("ann").send("lobby.start").errors()).isEmpty();
        room.finishCountdown();
        room.player("ann").send(new Look());

        assertThat(room.state().chosen).isEqualTo(new Loadout(new Bow(9)));
        assertThat(room.state().given).isEqualTo(new Loadout(new Sword(2)));
    }
}
