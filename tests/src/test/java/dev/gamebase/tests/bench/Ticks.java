package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.percentile;
import static dev.gamebase.tests.bench.Run.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;

/** How evenly {@code arena}'s ticks reach a player. */
final class Ticks {
    private Ticks() {}

    static void run(Run run) throws Exception {
        // A stack for each, so that no earlier match keeps Redis busy.
        for (int interval : List.of(50, 16)) {
            try (Stack stack = new Stack(run, Stack.SDK)) {
                lateness(run, interval, watch(run, stack, interval, 1, false).get(0), "5 ms");
            }
        }
        try (Stack stack = new Stack(run, Stack.SDK)) {
            List<NavigableMap<Long, Long>> players = watch(run, stack, 50, Server.PLAYERS, true);
            double kept = players.stream()
                    .skip(1)
                    .mapToDouble(arrivals -> keptShare(run, arrivals))
                    .min()
                    .orElseThrow();
            run.row(
                    "Ticks that the others get while one player's posts take 500 ms",
                    text(
                            "%.1f%% for the worst off; the slow one gets %.0f%%",
                            kept * 100, keptShare(run, players.get(0)) * 100),
                    "99%");
        }
    }

    /** Takes the ideal schedule to be the straight line under all arrivals, which leaves out the constant delivery time. */
    static void lateness(Run run, int interval, NavigableMap<Long, Long> arrivals, String target) {
        List<Double> offsets = new ArrayList<>();
        arrivals.forEach((tick, nanos) -> offsets.add(nanos / 1e6 - (double) tick * interval));
        int fifth = Math.max(1, offsets.size() / 5);
        double drift = percentile(offsets.subList(offsets.size() - fifth, offsets.size()), 50)
                - percentile(offsets.subList(0, fifth), 50);
        run.row(
                "Lateness of " + interval + " ms ticks at a client, p99",
                text(
                        "%.2f ms; drift %+.2f ms over %d ticks",
                        percentile(offsets, 99) - Collections.min(offsets), drift, offsets.size()),
                target + ", no drift");
    }

    /** Counts against the clock, so that ticks that were never run are missed too. */
    private static double keptShare(Run run, NavigableMap<Long, Long> arrivals) {
        return Math.min(1, arrivals.size() / (window(run).toMillis() / 50.0));
    }

    private static Duration window(Run run) {
        return run.seconds(20, 2);
    }

    static List<NavigableMap<Long, Long>> watch(Run run, Stack stack, int interval, int players, boolean slow)
            throws Exception {
        ObjectNode options = Json.object();
        options.putObject("tick").put("mode", "fixed").put("intervalMillis", interval);
        LoadPlan plan = new LoadPlan(1, players, 0.1, run.seconds(3, 1), window(run), Duration.ZERO);
        List<Listener> listeners = new ArrayList<>();
        long from;
        try (LoadRun load = LoadRun.open(plan, Listener.match(stack, "ticks", "arena", options, listeners))) {
            if (slow) {
                stack.post(
                        "/_dev/faults", Json.object().put("memberId", "ticks-0").put("postDelayMillis", 500));
            }
            from = System.nanoTime() + plan.warmUp().toNanos();
            Thread.sleep(plan.warmUp().plus(plan.duration()).toMillis());
        }
        listeners.forEach(listener -> listener.arrivals.values().removeIf(nanos -> nanos < from));
        return listeners.stream().map(listener -> listener.arrivals).toList();
    }
}
