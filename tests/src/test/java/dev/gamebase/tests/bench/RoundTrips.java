package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import dev.gamebase.client.GamebaseClient;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadRun;
import dev.gamebase.load.internal.MatchTarget;
import java.time.Duration;
import java.util.Map;

/** What a message and a quiet room ask of Redis, as its MONITOR shows. */
final class RoundTrips {
    /** The sweep's commands belong to no one room. */
    private static final String NO_SWEEP = "sweep.intervalSeconds=3600";

    private RoundTrips() {}

    static void run(Run run) throws Exception {
        route(run);
        Duration window = run.seconds(5, 2);
        try (Stack stack = new Stack(run, Stack.SDK, NO_SWEEP, "actor.sleepAfterSeconds=900");
                LoadRun idle =
                        LoadRun.open(Server.plan(1, 8, Duration.ZERO, window), stack.echo(false, Json.object()))) {
            Thread.sleep(1000);
            var commands = stack.redis.commandsDuring(() -> Thread.sleep(window.toMillis()));
            run.row(
                    "Round trips a second for an idle, awake match that announces its stage",
                    per(commands, (double) window.toSeconds()),
                    "3");
        }
        try (Stack stack = new Stack(run, Stack.SDK, NO_SWEEP, "heartbeat.intervalMillis=1000")) {
            MatchTarget plain = stack.echo(false, Json.object().put("stageIntervalMillis", 0));
            try (LoadRun silent = LoadRun.open(Server.plan(1, 8, Duration.ZERO, window), plain)) {
                sleeping(run, stack, plain.gameId(0), window, "no heartbeats", "0");
            }
            try (GamebaseClient client = stack.soloMatch("beating")) {
                sleeping(run, stack, "beating", window, "1 heartbeat a second", "the heartbeat's");
            }
        }
    }

    /** With the actor dead under a long lease, every command is the route's. */
    private static void route(Run run) throws Exception {
        try (Stack stack =
                new Stack(run, Stack.SDK, NO_SWEEP, "actor.leaseMillis=60000", "actor.sleepAfterSeconds=900")) {
            MatchTarget target = stack.echo(false, Json.object());
            var plan = new LoadPlan(1, 1, 50, Duration.ZERO, Duration.ofSeconds(60), Duration.ZERO);
            try (Playing playing = new Playing(plan, target)) {
                Run.until("the first answers", () -> playing.load.confirmed() > 20);
                stack.kill(target.gameId(0));
                Thread.sleep(500);
                long[] sent = new long[1];
                var commands = stack.redis.commandsDuring(() -> {
                    long before = playing.load.sent();
                    Thread.sleep(2000);
                    sent[0] = playing.load.sent() - before;
                });
                run.row("Round trips per message in the route Lambda", per(commands, (double) sent[0]), "2");
            }
        }
    }

    private static void sleeping(Run run, Stack stack, String id, Duration window, String label, String target)
            throws Exception {
        Run.until("the room to sleep", () -> !stack.isAwake(id));
        Thread.sleep(300);
        var commands = stack.redis.commandsDuring(() -> Thread.sleep(window.toMillis()));
        run.row("Commands a second for a sleeping room, " + label, per(commands, (double) window.toSeconds()), target);
    }

    private static String per(Map<String, Integer> commands, double units) {
        return text(
                        "%.1f %s",
                        commands.values().stream().mapToInt(count -> count).sum() / units,
                        commands.isEmpty() ? "" : commands.keySet())
                .strip();
    }
}
