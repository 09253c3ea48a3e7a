package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Each test has a state that cannot be kept, and the same state after its message was followed. */
class StateRemediesTest {
    private static <S> void assertRefused(Supplier<S> state, Consumer<S> move, String... parts) {
        assertThatThrownBy(() -> Holder.play(new Holder<>(state, (s, context) -> move.accept(s))))
                .hasMessageContainingAll(parts)
                .hasMessageNotContaining("Math.random");
    }

    private static <S> S kept(Supplier<S> state, Consumer<S> move) {
        return Holder.play(new Holder<>(state, (s, context) -> move.accept(s))).state();
    }

    interface Open {}

    sealed interface Closed {}

    record Case(int n) implements Open, Closed {}

    @Test
    void anInterfaceIsMadeSealed() {
        record Before(List<Open> items) {}
        record After(List<Closed> items) {}
        assertRefused(
                () -> new Before(new ArrayList<>()),
                s -> s.items().add(new Case(1)),
                "state.items[0]",
                "Make Open sealed");
        assertThat(kept(() -> new After(new ArrayList<>()), s -> s.items().add(new Case(1)))
                        .items())
                .contains(new Case(1));
    }

    static final class Unbuildable {
        final int n;

        Unbuildable(int n) {
            this.n = n;
        }
    }

    static final class Buildable {
        int n = 1;
    }

    @SuppressWarnings("ClassCanBeStatic")
    final class Inner {
        int n;
    }

    @Test
    void aClassGetsAConstructorWithoutArguments() {
        record Before(List<Unbuildable> items, List<Inner> inner) {}
        record After(List<Buildable> items) {}
        Supplier<Before> before = () -> new Before(new ArrayList<>(), new ArrayList<>());
        assertRefused(
                before, s -> s.items().add(new Unbuildable(1)), "state.items[0]", "constructor without arguments");
        assertRefused(before, s -> s.inner().add(new Inner()), "state.inner[0]", "static class");
        assertThat(kept(() -> new After(new ArrayList<>()), s -> s.items().add(new Buildable()))
                        .items())
                .hasSize(5);
    }

    @Test
    void aKeyBecomesARecord() {
        record Before(Map<Buildable, Integer> owners) {}
        record After(Map<Case, Integer> owners) {}
        assertRefused(
                () -> new Before(new HashMap<>()),
                s -> s.owners().put(new Buildable(), 1),
                "Buildable",
                "Use a record");
        assertThat(kept(() -> new After(new HashMap<>()), s -> s.owners().put(new Case(1), 1))
                        .owners())
                .containsKey(new Case(1));
    }

    static final class Ranking {
        Set<Case> declared = new TreeSet<>(Comparator.comparingInt(Case::n).reversed());
        Set<String> late = new TreeSet<>();
    }

    @Test
    void aComparatorMovesToItsFieldsDeclaration() {
        assertRefused(
                Ranking::new,
                s -> s.late = new TreeSet<>(Comparator.comparingInt(String::length)),
                "state.late",
                "where its field is declared");
        assertThat(kept(Ranking::new, s -> s.declared.add(new Case(s.declared.size()))).declared)
                .first()
                .isEqualTo(new Case(4));
    }

    static final class Node {
        List<Node> neighbours = new ArrayList<>();
        List<Integer> neighbourIds = new ArrayList<>();
        Optional<String> owner = Optional.empty();
        Map<String, Integer> counts = new HashMap<>();
        int unowned;
        transient int streak;

        @JsonIgnore
        int cache;
    }

    @Test
    void aCycleBecomesIds() {
        assertRefused(Node::new, s -> s.neighbours.add(s), "state.neighbours[0]", "by an id");
        assertThat(kept(Node::new, s -> s.neighbourIds.add(0)).neighbourIds).hasSize(5);
    }

    @Test
    void nullsGiveWayToEmptyValuesAndFields() {
        assertRefused(Node::new, s -> s.owner = null, "state.owner", "Optional.empty()");
        assertRefused(Node::new, s -> s.counts.put(null, 1), "state.counts", "a field of its own");
        assertThat(kept(Node::new, s -> s.unowned++))
                .extracting("owner", "unowned")
                .containsExactly(Optional.empty(), 5);
    }

    @Test
    void aTransientCacheIsIgnoredAndOneThatDecidesIsFound() {
        assertRefused(Node::new, s -> s.streak++, "state.streak", "@JsonIgnore");
        assertThat(kept(Node::new, s -> s.cache++).cache).isZero();
        TestPlayer ann = TestKit.match(new Holder<>(Node::new, (s, context) -> s.unowned += s.cache++), "ann")
                .start()
                .player("ann");
        assertThatThrownBy(() -> ann.send(new Holder.Go()).send(new Holder.Go()))
                .hasMessageContainingAll("state.unowned", "@JsonIgnore")
                .hasMessageNotContaining("Math.random");
    }

    @Test
    void aGeneratorGivesWayToTheContexts() {
        record Before(Random random) {}
        assertRefused(() -> new Before(new Random(1)), s -> {}, "state.random", "GameContext.random");
        assertThat(Holder.play(new Holder<>(
                                Buildable::new,
                                (s, context) -> s.n = context.random().nextInt(2, 9)))
                        .state()
                        .n)
                .isBetween(2, 8);
    }
}
