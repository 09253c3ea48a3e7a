package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.percentile;
import static dev.gamebase.tests.bench.Run.text;

import dev.gamebase.load.internal.LoadResult;
import dev.gamebase.load.internal.MatchTarget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Kills and hand-offs under the baseline workload. */
final class Faults {
    private static final String CLEAN = "none lost, doubled or closed";

    /**
     * What the players went through.
     *
     * @param pauses for each fault, the longest that an input waited for its broadcast, in milliseconds
     */
    record Outcome(List<Double> pauses, LoadResult result, long takeovers) {
        /** A hand-off that fails becomes a takeover, which also raises the epoch. */
        String describePauses() {
            return text("%.0f / %.0f ms; %d takeovers", percentile(pauses, 50), percentile(pauses, 100), takeovers);
        }
    }

    private Faults() {}

    static void run(Run run) throws Exception {
        int times = run.count(100, 3);
        report(run, times + " kills", kills(run, times));
        report(run, times + " hand-offs", handOffs(run, times));
    }

    static Outcome kills(Run run, int times) throws Exception {
        try (Stack stack = Stack.forFaults(run)) {
            // Seeded, and uneven so that kills fall at every distance from a checkpoint.
            Random random = new Random(1);
            return underLoad(run, stack, times, id -> {
                Thread.sleep(random.nextInt(run.count(1500, 200)));
                stack.kill(id);
            });
        }
    }

    static Outcome handOffs(Run run, int times) throws Exception {
        try (Stack stack =
                Stack.forFaults(run, "actor.lifetimeSeconds=" + (run.processes ? 15 : 5), "actor.maxChain=100000")) {
            return underLoad(run, stack, times, id -> {});
        }
    }

    static String counts(LoadResult result) {
        return text(
                "%,d inputs: %d lost, %d doubled, %d broadcasts missed, %d sockets closed%s",
                result.inputs(),
                result.lost(),
                result.doubled(),
                result.missed(),
                result.closed(),
                result.errors().isEmpty() ? "" : ", errors " + result.errors());
    }

    private static Outcome underLoad(Run run, Stack stack, int times, Fault fault) throws Exception {
        MatchTarget target = stack.echo();
        String id = target.gameId(0);
        try (Playing playing = new Playing(Server.plan(1, 80, Duration.ZERO, Duration.ofMinutes(90)), target)) {
            Run.until("the warm-up", () -> playing.load.confirmed() > run.count(240, 80));
            playing.catchUp();
            playing.load.takeWorst();
            long takeovers = stack.takeovers();
            List<Double> pauses = new ArrayList<>();
            for (int done = 1; done <= times; done++) {
                long epoch = stack.epoch(id);
                fault.cause(id);
                Run.until("a successor", () -> stack.epoch(id) > epoch);
                playing.catchUp();
                pauses.add(Run.millis(playing.load.takeWorst()));
                if (done % 10 == 0) {
                    run.note(done + " of " + times);
                }
            }
            return new Outcome(pauses, playing.finish(), stack.takeovers() - takeovers);
        }
    }

    private static void report(Run run, String what, Outcome outcome) {
        run.check(outcome.result().isClean(), what + " under 8 players' load", counts(outcome.result()), CLEAN);
        run.row(what + ": pause, median / longest", outcome.describePauses(), "");
    }

    private interface Fault {
        void cause(String gameId) throws Exception;
    }
}
