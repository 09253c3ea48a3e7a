package dev.gamebase.tests.recovery;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A game with many kinds of field. Version 0.1.0 ran this class to write {@code museum.json} and {@code museum.jsonl}. */
public class Museum implements Game<Museum.State, Museum.Go> {
    enum Suit {
        CLUBS,
        HEARTS
    }

    sealed interface Shape {}

    record Circle(int radius) implements Shape {}

    record Empty() implements Shape {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(Sword.class))
    sealed interface Item {}

    record Sword(BigDecimal weight) implements Item {}

    record Code(@JsonValue String text) {}

    record Square(int x, int y) {}

    record View(Shape shape, Item item, Map<Square, BigDecimal> prices, Duration frame, ZonedDateTime closes) {}

    public record Go() {}

    public static final class State {
        int moves;
        BigDecimal price = new BigDecimal("0.25");
        Duration frame = Duration.ofMillis(16);
        Instant opened = Instant.ofEpochMilli(1_900_000_000_123L);
        LocalDateTime local = LocalDateTime.parse("2030-01-02T03:04:05.006");
        ZonedDateTime closes = ZonedDateTime.parse("2030-01-01T00:00Z");
        BitSet seen = new BitSet();
        Shape shape = new Empty();
        List<Item> items = new ArrayList<>();
        Map<Code, Suit> codes = new LinkedHashMap<>();
        Map<Suit, Integer> tricks = new EnumMap<>(Suit.class);
        Set<String> names = new LinkedHashSet<>();
        Optional<Long> best = Optional.empty();
    }

    @Override
    public GameSpec<State, Go> spec() {
        return GameSpec.of("museum", State.class, Go.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Go message, GameContext context) {
        state.moves++;
        state.price = state.price.add(BigDecimal.ONE);
        state.frame = state.frame.plusMillis(1);
        state.shape = new Circle(state.moves);
        state.items.add(new Sword(state.price));
        state.codes.put(new Code("c" + state.moves), Suit.HEARTS);
        state.tricks.merge(Suit.HEARTS, 1, Integer::sum);
        state.names.add("n" + (9 - state.moves));
        state.best = Optional.of(76_561_198_000_000_001L);
        context.broadcast("shape", state.shape);
        context.broadcast(
                "parts",
                List.of(
                        state.shape,
                        state.items,
                        state.codes,
                        state.local,
                        state.opened,
                        state.seen,
                        new BigDecimal("0.50")));
        context.broadcast("table", view(state, from));
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.moves == 3;
    }

    @Override
    public Object view(State state, Member viewer) {
        return new View(
                state.shape, new Sword(state.price), Map.of(new Square(1, 2), state.price), state.frame, state.closes);
    }
}
