package dev.gamebase.load.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadCountersTest {
    private static final long MILLI = 1_000_000;

    /** Four players, so a slot every 25 ms. */
    private final LoadPlan plan = new LoadPlan(2, 2, 10, Duration.ofMillis(100), Duration.ofSeconds(1), Duration.ZERO);

    private final LoadCounters counters = new LoadCounters(plan);

    @Test
    void tellsLostFromMissedFromDoubled() {
        IntStream.range(0, 3).forEach(n -> counters.broadcastSent());
        counters.heard(counters.player(1, 0), 0, 0, 0);
        counters.heard(counters.player(1, 1), 0, 0, 0);
        counters.heard(counters.player(1, 1), 0, 0, 0);
        counters.heard(counters.player(1, 0), 0, 1, 0);

        LoadResult result = counters.result(Duration.ofSeconds(1), 0);
        assertThat(List.of(result.lost(), result.missed(), result.doubled())).containsExactly(1L, 1L, 1L);
        assertThat(result.isClean()).isFalse();
        assertThat(counters.isSettled()).isFalse();
    }

    @Test
    void timesFromTheScheduledSendAndLeavesOutTheWarmUp() {
        counters.heard(counters.player(1, 0), 1, 0, 900 * MILLI);
        counters.heard(counters.player(1, 0), 1, 1, 200 * MILLI);

        LoadResult result = counters.result(Duration.ofSeconds(1), 0);
        assertThat(result.latency().getTotalCount()).isOne();
        assertThat(result.millis(100)).isCloseTo(200 - 7 * 25, within(0.1));
    }

    @Test
    void pricesARoomHourFromItsFrames() {
        LoadPlan room = new LoadPlan(1, 8, 1, Duration.ZERO, Duration.ofHours(1), Duration.ZERO);
        AwsCost cost = AwsCost.of(room, 100_000, 900_000, (1L << 30) - 80 * 900_000, Duration.ofHours(1));

        assertThat(cost.throughGateway()).isCloseTo(0.0827 + 0.09, within(0.0001));
        assertThat(cost.throughApiGateway()).isCloseTo(1 + 0.00012 + 0.02 + 0.00665 + 0.0827 + 0.09, within(0.0001));
        assertThat(cost.roomsWithinQuotas()).isBetween(8, 9);
    }

    @Test
    void refusesARunWithoutBounds() {
        assertThatThrownBy(() -> new LoadPlan(2000, 8, 1000, Duration.ZERO, Duration.ofHours(1), Duration.ZERO))
                .hasMessageContaining("over a billion");
        assertThatThrownBy(() -> new LoadPlan(1, 8, Double.NaN, Duration.ZERO, Duration.ofHours(1), Duration.ZERO))
                .hasMessageContaining("--rate");
    }
}
