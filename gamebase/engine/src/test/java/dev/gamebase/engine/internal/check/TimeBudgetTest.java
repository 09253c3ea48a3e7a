package dev.gamebase.engine.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimeBudgetTest {
    private static final long MILLI = 1_000_000;

    private long now = -5 * MILLI;

    @Test
    void aBusyRoomIsCheckedForTwoPercentOfTheTimeHoweverLongItWasIdle() {
        TimeBudget budget = new TimeBudget(() -> now);
        now += 3_600_000 * MILLI;
        long checkedMillis = 0;
        for (int millis = 0; millis < 100_000; millis++) {
            now += MILLI;
            if (budget.hasTime()) {
                budget.spend(MILLI);
                checkedMillis++;
            }
        }
        assertThat(checkedMillis).isBetween(2000L, 2025L);
    }
}
