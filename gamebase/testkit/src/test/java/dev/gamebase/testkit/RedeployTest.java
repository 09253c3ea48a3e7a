package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.GameSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RedeployTest {
    record Wallet(int coins, BigDecimal rate) {}

    record First(Map<String, Wallet> wallets, Duration step, int round) {}

    private final TestRoom<First> room = Holder.play(new Holder<>(
            () -> new First(new TreeMap<>(), Duration.ofNanos(7), 1),
            (state, context) -> state.wallets().put("ann", new Wallet(40, new BigDecimal("0.50")))));

    private static <S> Holder<S> version(S sample) {
        return new Holder<>(() -> sample, (state, context) -> {});
    }

    private static <S> Holder<S> migrating(S sample, Function<ObjectNode, JsonNode> migration) {
        return new Holder<>(() -> sample, (state, context) -> {}) {
            @Override
            public GameSpec<S, Go> spec() {
                return super.spec().withStateVersion(2);
            }

            @Override
            public JsonNode migrate(int fromVersion, JsonNode state) {
                return migration.apply((ObjectNode) state);
            }
        };
    }

    @Test
    void aRenamedFieldIsNamedAndTheRoomStaysWithItsWriter() {
        record GoldPurse(int gold, BigDecimal rate) {}
        record Renamed(Map<String, GoldPurse> wallets, Duration step, int round) {}

        assertThatThrownBy(() -> room.redeploy(version(new Renamed(null, null, 0))))
                .hasMessageContainingAll(
                        "drop the stored state.wallets[*].coins",
                        "invent state.wallets[*].gold",
                        "@JsonAlias",
                        "withStateVersion");

        room.player("ann").send(new Holder.Go());
        assertThat(room.state().wallets().get("ann").coins()).isEqualTo(40);
    }

    @Test
    void anAliasCarriesARenamedFieldOver() {
        record AliasPurse(@JsonAlias("coins") int gold, BigDecimal rate) {}
        record Renamed(Map<String, AliasPurse> wallets, Duration step, int round) {}

        assertThat(room.redeploy(version(new Renamed(null, null, 0))).state().wallets())
                .containsValue(new AliasPurse(40, new BigDecimal("0.50")));
    }

    @Test
    void aFieldThatMovesToAnotherObjectIsFoundToo() {
        record EmptyPurse(BigDecimal rate) {}
        record Moved(Map<String, EmptyPurse> wallets, Duration step, int round, int coins) {}

        assertThatThrownBy(() -> room.redeploy(version(new Moved(null, null, 0, 0))))
                .hasMessageContaining("invent state.coins");
    }

    @Test
    void fieldsMayBeAddedOrRemovedAndWhatIsDroppedIsLogged() {
        record Added(Map<String, Wallet> wallets, Duration step, int round, int bonus) {}
        record Removed(Map<String, Wallet> wallets, Duration step) {}
        RecordedLog.take();

        TestRoom<Added> added = room.redeploy(version(new Added(null, null, 0, 0)));
        assertThat(RecordedLog.take()).isEmpty();

        assertThat(added.redeploy(version(new Removed(null, null))).state().wallets())
                .containsKey("ann");
        assertThat(RecordedLog.take()).singleElement().asString().contains("state.round, state.bonus is dropped");
    }

    @Test
    void aFractionIsNotCutToFitAWholeNumber() {
        record WholePurse(int coins, int rate) {}
        record Narrowed(Map<String, WholePurse> wallets, Duration step, int round) {}

        assertThatThrownBy(() -> room.redeploy(version(new Narrowed(null, null, 0))))
                .hasMessageContainingAll("state.wallets.ann.rate", "withStateVersion");
    }

    @Test
    void aMigrationGetsPlainJsonAndWhatItMovesStaysExact() {
        record Second(Map<String, Wallet> purses, Duration tick, Duration pause) {}

        Second state = room.redeploy(migrating(new Second(null, null, null), json -> {
                    assertThat(json)
                            .hasToString("{\"wallets\":{\"ann\":{\"coins\":40,\"rate\":0.5}},\"step\":0,\"round\":1}");
                    json.set("purses", json.remove("wallets"));
                    json.set("tick", json.remove("step"));
                    return json.put("pause", 0);
                }))
                .state();

        assertThat(state)
                .isEqualTo(new Second(
                        Map.of("ann", new Wallet(40, new BigDecimal("0.50"))), Duration.ofNanos(7), Duration.ZERO));
        assertThat(state.purses()).isInstanceOf(TreeMap.class);
    }

    @Test
    void aMigrationThatCopiesKeepsWhatIsExactAndOneThatChangesAValueWins() {
        First state = room.redeploy(
                        migrating(room.state(), json -> json.deepCopy().put("step", 20)))
                .state();

        assertThat(state.step()).isEqualTo(Duration.ofMillis(20));
        assertThat(state.wallets()).isInstanceOf(TreeMap.class).containsValue(new Wallet(40, new BigDecimal("0.50")));
    }

    @Test
    void aRollbackLeavesTheRoomWithTheNewerVersion() {
        TestRoom<First> migrated = room.redeploy(migrating(room.state(), json -> json.put("round", 2)));

        assertThatThrownBy(() -> migrated.redeploy(version(room.state()))).hasMessageContaining("older code");

        assertThat(migrated.state().round()).isEqualTo(2);
    }
}
