package dev.gamebase.tests.bench;

import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadResult;
import dev.gamebase.load.internal.LoadRun;
import dev.gamebase.load.internal.LoadTarget;
import java.time.Duration;

/** Something that serves {@code echo}, in a process apart from the generator's. */
interface Server extends AutoCloseable {
    int PLAYERS = 8;

    static LoadPlan plan(int rooms, double ratePerRoom, Duration warmUp, Duration duration) {
        return new LoadPlan(rooms, PLAYERS, ratePerRoom / PLAYERS, warmUp, duration, Duration.ofSeconds(10));
    }

    LoadTarget echo();

    /** Returns the processor time of all that serves, so far. */
    Duration cpu();

    default LoadResult play(LoadPlan plan) throws Exception {
        return play(plan, echo());
    }

    default LoadResult play(LoadPlan plan, LoadTarget target) throws Exception {
        try (LoadRun load = LoadRun.open(plan, target)) {
            return load.play(line -> {});
        }
    }

    @Override
    void close();
}
