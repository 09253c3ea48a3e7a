package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DeterminismTest {
    static class Piece {
        int square;
    }

    static final class King extends Piece {}

    static final class Card {
        final String face;

        Card(String face, boolean up) {
            this.face = up ? face : "";
        }
    }

    record Hand(List<String> cards) {}

    static final class State {
        long number;
        Instant time = Instant.EPOCH;
        transient int streak;

        @JsonIgnore
        int cache;

        Object anything = "";
        Piece current = new Piece();
        List<Piece> pieces = new ArrayList<>();
        List<Card> cards = new ArrayList<>();
        List<Hand> hands = new ArrayList<>();
        Map<String, Integer> scores = new HashMap<>();
        Set<String> names = new HashSet<>();
    }

    record Go() {}

    private record Flawed(BiConsumer<State, GameContext> onGo, Consumer<State> onNew) implements Game<State, Go> {
        @Override
        public GameSpec<State, Go> spec() {
            return GameSpec.of("flawed", State.class, Go.class);
        }

        @Override
        public State newState(GameContext context) {
            State state = new State();
            onNew.accept(state);
            return state;
        }

        @Override
        public void processMessage(State state, Member from, Go message, GameContext context) {
            onGo.accept(state, context);
        }

        @Override
        public boolean isGameOver(State state, GameContext context) {
            return false;
        }
    }

    private static void play(BiConsumer<State, GameContext> onGo) {
        TestKit.assertDeterministic(TestKit.match(new Flawed(onGo, state -> {}), "ann"), room -> {
            for (int i = 0; i < 20; i++) {
                room.player("ann").send(new Go());
            }
            room.playToEnd();
        });
    }

    private static void assertFinds(BiConsumer<State, GameContext> onGo, String... parts) {
        assertThatThrownBy(() -> play(onGo)).isInstanceOf(AssertionError.class).hasMessageContainingAll(parts);
    }

    @Test
    void theSystemClockAndMathRandomAreFoundWhereverTheyLand() {
        assertFinds(
                (state, context) -> state.number = System.currentTimeMillis(),
                "DeterminismTest$State",
                "state.number",
                "system clock");
        assertFinds(
                (state, context) -> context.broadcast("luck", Map.of("value", Math.random())),
                "'luck' payload.value",
                "Math.random");
        assertFinds(
                (state, context) ->
                        context.setTimer("t", Duration.ofMillis(System.currentTimeMillis() % 100_000 + 1000)),
                "timers");
        assertFinds((state, context) -> state.time = Instant.now(), "state.time", "system clock");
    }

    @Test
    void stateOutsideTheStateIsFound() {
        AtomicInteger field = new AtomicInteger();
        assertFinds(
                (state, context) -> state.current.square = field.incrementAndGet(), "state.current.square", "static");
    }

    @Test
    void anOpeningThatDiffersIsFoundWithoutBeingAskedFor() {
        assertThatThrownBy(() -> TestKit.match(
                                new Flawed((state, context) -> {}, state -> state.number = System.nanoTime()), "ann")
                        .open())
                .hasMessageContaining("state.number differed");
    }

    @Test
    void whatACheckpointLosesIsNamedWithItsRemedy() {
        assertFinds((state, context) -> state.streak++, "state.streak comes back changed", "transient");
        assertFinds((state, context) -> state.anything = 5L, "state.anything is a java.lang.Long", "concrete type");
        assertFinds((state, context) -> state.pieces.add(new King()), "state.pieces[0]", "King", "sealed interface");
        assertFinds(
                (state, context) -> state.pieces.add(state.current),
                "state.current and state.pieces[0] are one object");

        assertFinds(
                (state, context) -> state.cards.add(new Card("ace", true)), "Card", "constructor without arguments");
    }

    @Test
    void cachesSharedRecordsAndUnorderedCollectionsAreNoFault() {
        assertThatCode(() -> play((state, context) -> {
                    state.cache++;
                    state.hands.add(
                            state.hands.isEmpty() ? new Hand(new ArrayList<>(List.of("ace"))) : state.hands.get(0));
                    state.scores.put("p" + context.random().nextInt(), 1);
                    state.names.add("n" + context.random().nextInt());
                    context.broadcast("all", Map.of("names", state.names, "scores", state.scores));
                }))
                .doesNotThrowAnyException();
    }
}
