package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadResult;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** The sections that put {@code echo} under load. */
final class Speed {
    private static final int BASELINE_RATE = 80;
    private static final double P99_LIMIT_MILLIS = 100;
    private static final int HIGHEST_RATE = 128_000;
    private static final String COLYSEUS = "Colyseus";

    private Speed() {}

    static void latency(Run run) throws Exception {
        Map<String, Double> medians = new HashMap<>();
        for (var entry : servers(run).entrySet()) {
            String name = entry.getKey();
            String target = name.equals("SDK") ? "4 / 10 ms" : "";
            try (Server server = entry.getValue().call()) {
                LoadResult fresh = server.play(Server.plan(1, BASELINE_RATE, run.seconds(3, 1), run.seconds(20, 1)));
                latencyRow(run, name + ", fresh process", fresh, target);
                heat(run, server);
                LoadPlan plan = Server.plan(1, BASELINE_RATE, run.seconds(1, 0), run.seconds(8, 1));
                LoadResult warm = server.play(plan);
                latencyRow(run, name + ", warm", warm, target);
                if (server instanceof Stack stack) {
                    latencyRow(
                            run,
                            name + ", warm, plain mode",
                            stack.play(plan, stack.echo(false, Json.object())),
                            target);
                }
                medians.put(name + " fresh", fresh.millis(50));
                medians.put(name + " warm", warm.millis(50));
            }
        }
        if (medians.containsKey("gateway warm") && medians.containsKey("Colyseus warm")) {
            run.row(
                    "Gateway's p50 against Colyseus's, fresh / warm",
                    text(
                            "%.1f / %.1f times",
                            medians.get("gateway fresh") / medians.get("Colyseus fresh"),
                            medians.get("gateway warm") / medians.get("Colyseus warm")),
                    "2 times");
        }
    }

    /** Doubles the rate until a step fails, then halves the gap twice. */
    static void throughput(Run run) throws Exception {
        for (var entry : servers(run).entrySet()) {
            try (Server server = entry.getValue().call()) {
                heat(run, server);
                int passed = 0;
                int failed = 0;
                String best = "under the lowest step";
                int refinements = run.count(2, 0);
                for (int rate = run.count(2000, 200); rate <= run.count(HIGHEST_RATE, 400); ) {
                    Step step = step(
                            run,
                            server,
                            entry.getKey() + " at " + rate + "/s",
                            Server.plan(1, rate, run.seconds(1, 0), run.seconds(3, 1)));
                    if (step.passed()) {
                        passed = rate;
                        best = text("%,d (%s)", rate, step.detail());
                    } else {
                        failed = rate;
                    }
                    if (failed > 0 && refinements-- == 0) {
                        break;
                    }
                    rate = failed == 0 ? rate * 2 : (passed + failed) / 2;
                }
                run.row(
                        "Inputs a second, p99 under 100 ms: " + entry.getKey(),
                        best,
                        Map.of("SDK", "4,000", "gateway", "Colyseus's").getOrDefault(entry.getKey(), ""));
            }
        }
    }

    static void rooms(Run run) throws Exception {
        try (Stack stack = new Stack(run, Stack.GATEWAY)) {
            heat(run, stack);
            String best = "under the lowest step";
            for (int rooms : run.quick ? List.of(5) : List.of(100, 150, 200, 250, 300, 400, 600, 1000)) {
                Step step = step(
                        run,
                        stack,
                        rooms + " rooms",
                        Server.plan(rooms, Server.PLAYERS, run.seconds(3, 1), run.seconds(8, 1)));
                if (!step.passed()) {
                    break;
                }
                best = text("%,d (%s)", rooms, step.detail());
            }
            run.row("Rooms of 8 at 1 input a second each, gateway, p99 under 100 ms", best, "300");
        }
    }

    /** Gives the JIT compiler the traffic that the baseline workload would take minutes to give it. */
    static void heat(Run run, Server server) throws Exception {
        server.play(Server.plan(1, run.count(1500, 100), Duration.ZERO, run.seconds(10, 1)));
    }

    private static Step step(Run run, Server server, String label, LoadPlan plan) throws Exception {
        Duration cpu = server.cpu();
        LoadResult result;
        try {
            result = server.play(plan);
        } catch (IOException e) {
            run.note(label + ": " + e.getMessage());
            return new Step(false, "");
        }
        String detail = text(
                "p99 %.1f ms, server %.0f us of CPU an input, generator %.0f%% of a core",
                result.millis(99), server.cpu().minus(cpu).toNanos() / 1e3 / result.inputs(), result.cpuShare() * 100);
        run.note(label + ": " + detail
                + (result.isClean() && result.errors().isEmpty() ? "" : "; " + Faults.counts(result)));
        return new Step(result.isClean() && result.millis(99) < P99_LIMIT_MILLIS, detail);
    }

    private static void latencyRow(Run run, String label, LoadResult result, String target) {
        run.check(
                result.isClean(),
                "Input to broadcast, p50 / p99: " + label,
                text("%.2f / %.2f ms", result.millis(50), result.millis(99))
                        + (result.isClean() ? "" : "; " + Faults.counts(result)),
                target);
    }

    /** BENCH_SERVERS narrows them down, for tuning one. */
    private static Map<String, Callable<Server>> servers(Run run) {
        Map<String, Callable<Server>> servers = new LinkedHashMap<>();
        servers.put("SDK", () -> new Stack(run, Stack.SDK));
        servers.put("gateway", () -> new Stack(run, Stack.GATEWAY));
        if (Colyseus.isInstalled()) {
            servers.put(COLYSEUS, () -> new Colyseus(run));
        } else {
            run.row(COLYSEUS, "not run: it needs Node and `npm ci` in tests/bench", "");
        }
        String only = System.getenv().getOrDefault("BENCH_SERVERS", "").toLowerCase(Locale.ROOT);
        servers.keySet().removeIf(name -> !only.isEmpty() && !only.contains(name.toLowerCase(Locale.ROOT)));
        return servers;
    }

    private record Step(boolean passed, String detail) {}
}
