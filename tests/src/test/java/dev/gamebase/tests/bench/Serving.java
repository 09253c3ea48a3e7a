package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.games.Arena;
import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadResult;
import dev.gamebase.load.internal.LoadRun;
import dev.gamebase.load.internal.LoadTarget;
import dev.gamebase.load.internal.MatchTarget;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** {@code serve} beside Colyseus and the floor. */
final class Serving {
    private static final String SERVE = "serve";
    private static final String QUIET = "serve without stage messages";
    private static final String COLYSEUS = "Colyseus";
    private static final String FLOOR = "floor";

    /** Fargate's Linux/x86 price of a vCPU-hour with the 2 GB that it needs, in us-east-1. */
    private static final double DOLLARS_PER_CORE_HOUR = 0.04048 + 2 * 0.004445;

    /** A play's result, and the server's processor time for each second after the warm-up. */
    private record Measured(LoadResult result, double cores) {}

    private Serving() {}

    static void speed(Run run) throws Exception {
        Map<String, Double> p50 = new HashMap<>();
        Map<String, Double> micros = new HashMap<>();

        for (var entry : servers(run).entrySet()) {
            String name = entry.getKey();
            try (Server server = entry.getValue().call()) {
                heat(run, server);
                int rooms = run.count(100, 3);
                Measured many = measure(
                        server,
                        Server.plan(
                                rooms,
                                Server.PLAYERS,
                                run.seconds(server instanceof Stack ? 40 : 5, 1),
                                run.seconds(15, 2)),
                        server.echo());
                micros.put(name, many.cores() * 1e6 / (rooms * Server.PLAYERS));
                run.check(
                        many.result().isClean(),
                        "Rooms, processor time per input: " + name,
                        text(
                                "%.0f us; p50 / p99 %.2f / %.2f ms",
                                micros.get(name),
                                many.result().millis(50),
                                many.result().millis(99)),
                        "");
                if (server instanceof Stack stack) {
                    // The other two games announce no stage.
                    LoadTarget quiet = stack.echo(true, Json.object().put("stageIntervalMillis", 0));
                    Measured alike = measure(
                            server, Server.plan(rooms, Server.PLAYERS, run.seconds(15, 1), run.seconds(15, 2)), quiet);
                    micros.put(QUIET, alike.cores() * 1e6 / (rooms * Server.PLAYERS));
                    run.check(
                            alike.result().isClean(),
                            "Rooms, processor time per input: " + QUIET,
                            text("%.0f us", micros.get(QUIET)),
                            "");
                }
                LoadResult one = server.play(Server.plan(1, 80, run.seconds(8, 0), run.seconds(10, 1)));
                p50.put(name, one.millis(50));
                run.check(
                        one.isClean(),
                        "Latency, p50 / p99: " + name,
                        text("%.2f / %.2f ms", one.millis(50), one.millis(99)),
                        "");
            }
        }
        ratio(run, "Latency p50, against the floor", p50, SERVE, FLOOR, "1.2 times");
        ratio(run, "Rooms, against Colyseus", micros, SERVE, COLYSEUS, "1.5 times");
        ratio(run, "Rooms without stage messages, against Colyseus", micros, QUIET, COLYSEUS, "");
        ratio(run, "The floor's rooms, against Colyseus", micros, FLOOR, COLYSEUS, "");
    }

    static void rooms(Run run) throws Exception {
        Map<String, Double> most = new HashMap<>();
        for (var entry : servers(run).entrySet()) {
            if (!entry.getKey().equals(FLOOR)) {
                try (Server server = entry.getValue().call()) {
                    heat(run, server);
                    most.put(entry.getKey(), (double) capacity(run, server, entry.getKey()));
                }
            }
        }
        ratio(run, "Rooms at once, against Colyseus", most, SERVE, COLYSEUS, "0.7 times");
    }

    /** Halves the range of rooms until the highest number that passes is known to within a step. */
    private static int capacity(Run run, Server server, String name) throws Exception {
        int step = run.count(125, 2);
        int passed = 0;
        for (int failed = run.count(16, 2); failed - passed > 1; ) {
            int steps = (passed + failed) / 2;
            if (holds(run, server, name, steps * step)) {
                passed = steps;
            } else {
                failed = steps;
            }
        }
        run.row("Rooms of 8 at once, p99 under 100 ms: " + name, text("%,d", passed * step), "");
        return passed * step;
    }

    private static boolean holds(Run run, Server server, String name, int rooms) throws Exception {
        try {
            Measured step = measure(
                    server, Server.plan(rooms, Server.PLAYERS, run.seconds(3, 1), run.seconds(5, 2)), server.echo());
            LoadResult result = step.result();
            run.note(text(
                    "%s, %d rooms: p99 %.0f ms, server %.2f cores, generator %.2f; %s",
                    name, rooms, result.millis(99), step.cores(), result.cpuShare(), Faults.counts(result)));
            return result.isClean() && result.millis(99) < 100;
        } catch (IOException e) {
            run.note(name + ", " + rooms + " rooms: " + e.getMessage());
            return false;
        }
    }

    static void footprint(Run run) throws Exception {
        try (Stack stack = new Stack(run, Stack.SERVE)) {
            Arena arena = new Arena();
            double rate = Server.PLAYERS
                    * 1000.0
                    / arena.bot().orElseThrow().interval().toMillis();
            int rooms = run.count(50, 2);
            MatchTarget bots = stack.bots(arena, Json.object());
            Measured played = measure(stack, Server.plan(rooms, rate, run.seconds(40, 1), run.seconds(10, 2)), bots);
            run.check(
                    played.result().isClean(),
                    "Compute for an arena room-hour with 8 bots",
                    text(
                            "$%.5f; %.1f%% of a core",
                            played.cores() / rooms * DOLLARS_PER_CORE_HOUR, played.cores() / rooms * 100),
                    "$0.005");
            // The matches above outlive their players, and would share the ticks' thread.
            for (int room = 0; room < rooms; room++) {
                stack.post("/matches/" + bots.gameId(room) + "/stop", Json.object());
            }
            Thread.sleep(3000);
            Ticks.lateness(run, 50, Ticks.watch(run, stack, 50, 1, false).get(0), "3 ms");
        }
    }

    static void idle(Run run) throws Exception {
        int rooms = run.count(200, 5);
        try (Stack stack = new Stack(run, Stack.SERVE, "actor.sleepAfterSeconds=900")) {
            LoadPlan plan = Server.plan(rooms, 1, Duration.ZERO, Duration.ofSeconds(1));
            ObjectNode quiet = Json.object().put("stageIntervalMillis", 0);
            // The first set of rooms loads the classes and fills the pools, and the second is measured.
            try (LoadRun first = LoadRun.open(plan, stack.echo(true, quiet))) {
                long before = liveHeap(run, stack);
                try (LoadRun second = LoadRun.open(plan, stack.echo(true, quiet))) {
                    Duration window = run.seconds(10, 1);
                    Thread.sleep(window.toMillis());
                    int calls = stack.redis.commandsDuring(() -> Thread.sleep(window.toMillis())).values().stream()
                            .mapToInt(count -> count)
                            .sum();
                    run.row(
                            "Heap of an idle, awake room with 8 sockets",
                            text("%.0f KB", (liveHeap(run, stack) - before) / 1024.0 / rooms),
                            "100 KB");
                    run.row(
                            "Redis calls a second of such a room",
                            text("%.2f", calls / (2.0 * rooms) / window.toSeconds()),
                            "");
                    Map<String, Long> threads = stack.jcmd(run, "Thread.print")
                            .lines()
                            .filter(line -> line.startsWith("\"gamebase-"))
                            .collect(groupingBy(
                                    line -> line.replaceFirst("\"gamebase-(\\D+)-.*", "$1"), TreeMap::new, counting()));
                    run.check(
                            first.sent() + second.sent() == 0,
                            "Gamebase's threads with " + 2 * rooms + " such rooms",
                            threads.toString(),
                            "none for a room");
                }
            }
        }
    }

    private static long liveHeap(Run run, Stack stack) throws Exception {
        return Footprint.number(stack.jcmd(run, "GC.class_histogram"), "Total +\\d+ +(\\d+)");
    }

    /** Gives the optimising compilers the traffic of some minutes, in many rooms as the measures have it. */
    private static void heat(Run run, Server server) throws Exception {
        server.play(Server.plan(run.count(50, 2), 40, Duration.ZERO, run.seconds(server instanceof Stack ? 30 : 8, 1)));
    }

    /** Leaves the opening and the closing of the rooms out of the processor time. */
    private static Measured measure(Server server, LoadPlan plan, LoadTarget target) throws Exception {
        try (Playing playing = new Playing(plan, target)) {
            Thread.sleep(plan.warmUp().toMillis());
            Duration before = server.cpu();
            long began = System.nanoTime();
            Thread.sleep(plan.duration().toMillis() - 100);
            double cores = server.cpu().minus(before).toNanos() / (double) (System.nanoTime() - began);
            return new Measured(playing.finish(), cores);
        }
    }

    private static void ratio(
            Run run, String measure, Map<String, Double> figures, String ours, String peer, String target) {
        if (figures.containsKey(ours) && figures.containsKey(peer)) {
            run.row(measure, text("%.2f times", figures.get(ours) / figures.get(peer)), target);
        }
    }

    private static Map<String, Callable<Server>> servers(Run run) {
        Map<String, Callable<Server>> servers = new LinkedHashMap<>();
        servers.put(SERVE, () -> new Stack(run, Stack.SERVE));
        if (Colyseus.isInstalled()) {
            servers.put(COLYSEUS, () -> new Colyseus(run));
            servers.put(FLOOR, () -> new Floor(run));
        } else {
            run.row("Colyseus and the floor", "not run: they need Node and `npm ci` in tests/bench", "");
        }
        String only = System.getenv().getOrDefault("BENCH_SERVERS", "").toLowerCase(Locale.ROOT);
        servers.keySet().removeIf(name -> !only.isEmpty() && !only.contains(name.toLowerCase(Locale.ROOT)));
        return servers;
    }
}
