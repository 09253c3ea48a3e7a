package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.core.GameContext;
import dev.gamebase.core.Member;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ExactStateTest {
    enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    record Square(int x, int y) {}

    sealed interface Phase {}

    record Waiting() implements Phase {}

    record Bidding(int bid) implements Phase {}

    record View(Phase phase, List<Phase> past, Bidding best) {}

    static final class Table {
        BigDecimal price = new BigDecimal("0.50");
        BitSet seen = new BitSet();
        ZonedDateTime closes = ZonedDateTime.parse("2030-03-31T01:30:00.000000007+01:00[Europe/Paris]");
        Duration frame = Duration.ofSeconds(1).dividedBy(60);
        Phase phase = new Waiting();
        Map<Square, Phase> board = new HashMap<>();
        Map<Suit, Integer> tricks = new EnumMap<>(Suit.class);
        Map<String, Integer> scores = new HashMap<>();
        Queue<Square> nearest = new PriorityQueue<>(Comparator.comparingInt(Square::y));
        int moves;

        void move(GameContext context) {
            moves++;
            price = price.add(price);
            seen.set(70 * moves);
            closes = closes.plusHours(1).plus(frame);
            phase = new Bidding(moves);
            board.put(new Square(moves, -moves), phase);
            tricks.merge(List.of(Suit.values()).get(3 - moves % 4), 1, Integer::sum);
            context.random().ints(4).forEach(n -> scores.put("p" + n, n));
            nearest.add(new Square(moves, context.random().nextInt(3)));
            context.broadcast(
                    "all",
                    List.of(
                            price.toString(),
                            seen.toString(),
                            closes.toString(),
                            board.toString(),
                            tricks.toString(),
                            scores.toString(),
                            nearest.toString()));
        }
    }

    @Test
    void aMatchThatWasRestoredAfterEveryMoveHasExactValuesAndAnHonestReplay() {
        Holder<Table> game = new Holder<>(Table::new, Table::move);
        TestRoom<Table> room = Holder.play(game);

        assertThat(room.state().price).isEqualTo(new BigDecimal("16.00"));
        assertThat(room.state().seen).hasToString("{70, 140, 210, 280, 350}");
        assertThat(room.state().closes).hasToString("2030-03-31T07:30:00.083333337+02:00[Europe/Paris]");
        assertThat(room.state().frame).isEqualTo(Duration.ofNanos(16_666_666));
        assertThat(room.state().board).containsEntry(new Square(2, -2), new Bidding(2));
        assertThat(room.state().tricks.keySet()).containsExactly(Suit.values());
        TestKit.verifyReplay(game, room.playToEnd().replay());
    }

    @Test
    void aViewNamesTheCaseOfASealedTypeUnlessItsFieldAlreadyDoes() {
        View view = new View(new Waiting(), List.of(new Bidding(1)), new Bidding(2));
        TestPlayer ann = viewing(view);
        assertThat(ann.view())
                .hasToString("{'phase':{'type':'waiting'},'past':[{'type':'bidding','bid':1}],'best':{'bid':2}}"
                        .replace('\'', '"'));
        assertThat(ann.view(View.class)).isEqualTo(view);
        assertThat(viewing(new Waiting()).view(Phase.class)).isEqualTo(new Waiting());
        assertThat(viewing(Map.of("phase", new Waiting()))
                        .view()
                        .at("/phase/type")
                        .asText())
                .isEqualTo("waiting");
    }

    @Test
    void anEventNamesCasesOnlyInFieldsOfTheSealedType() {
        TestPlayer ann = Holder.play(new Holder<>(Table::new, (state, context) -> {
                    context.broadcast("bid", new Bidding(1));
                    context.broadcast("bids", Map.of("ann", new Bidding(1)));
                    context.broadcast("table", new View(new Waiting(), List.of(), null));
                }))
                .player("ann");

        assertThat(ann.last("bid").payload()).hasToString("{\"bid\":1}");
        assertThat(ann.last("bids").payload()).hasToString("{\"ann\":{\"bid\":1}}");
        assertThat(ann.last("table").payload().at("/phase/type").asText()).isEqualTo("waiting");
    }

    static final class Seats {
        Set<Suit> order;

        void move(GameContext context) {
            // Two keys that differ in the place where a hash table puts them are enough, whichever those are.
            if (order.size() == 4) {
                order.clear();
            }
            List<Suit> suits = new ArrayList<>(List.of(Suit.values()));
            context.shuffle(suits);
            order.addAll(suits);
            context.broadcast("order", order.toString());
        }
    }

    @Test
    void anOrderThatCannotBeKeptIsNamedAndItsRemediesWork() {
        Function<Supplier<Set<Suit>>, Holder<Seats>> game = set -> new Holder<>(
                () -> {
                    Seats seats = new Seats();
                    seats.order = set.get();
                    seats.order.addAll(List.of(Suit.values()));
                    return seats;
                },
                Seats::move);

        assertThatThrownBy(() -> TestKit.assertDeterministic(TestKit.match(game.apply(HashSet::new), "ann"), room -> {
                    for (int i = 0; i < 40; i++) {
                        room.player("ann").send(new Holder.Go());
                    }
                }))
                .hasMessageContainingAll("state.order", "LinkedHashSet", "EnumSet")
                .hasMessageNotContaining("Math.random");
        assertThat(Holder.play(game.apply(LinkedHashSet::new)).state().order).hasSize(4);
        assertThat(Holder.play(game.apply(() -> EnumSet.noneOf(Suit.class))).state().order)
                .hasSize(4);
    }

    private static TestPlayer viewing(Object view) {
        return Holder.play(new Holder<Table>(Table::new, Table::move) {
                    @Override
                    public Object view(Table state, Member viewer) {
                        return view;
                    }
                })
                .player("ann");
    }
}
