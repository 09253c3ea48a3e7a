package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.tests.bench.World.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What views cost in bytes and processor time, with each product's own JavaScript client. */
final class Worlds {
    private static final int ROOMS = 10;
    private static final Shape FEW_MOVE = new Shape(200, 20, 0, false);

    private record Case(String name, Shape shape, String target, String compressedTarget) {}

    private static final List<Case> CASES = List.of(
            new Case("20 of 200 units move", FEW_MOVE, "1.4 times", "0.6 times"),
            new Case("All 200 move", new Shape(200, 200, 0, false), "0.8 times", "0.6 times"),
            new Case("48 units and 280 bullets", new Shape(48, 48, 7, false), "", ""),
            new Case("Fog of war over 1,000 units", new Shape(1000, 200, 0, true), "", ""));

    /** Each room's ticks and bytes, and the server's processor time meanwhile. */
    private record Watched(JsonNode rooms, Duration cpu) {
        double bytes(int room) {
            return rooms.path(room).path("bytes").asDouble();
        }

        double microsPerTick() {
            return cpu.toNanos()
                    / 1e3
                    / rooms.findValues("ticks").stream()
                            .mapToDouble(JsonNode::asDouble)
                            .sum();
        }
    }

    private Worlds() {}

    static void run(Run run) throws Exception {
        if (!Colyseus.isInstalled()) {
            run.row("Worlds", "not run: they need Node 22 and `npm ci` in tests/bench", "");
            return;
        }
        List<Shape> shapes = CASES.stream().map(Case::shape).toList();
        int seconds = run.count(6, 1);
        Watched ours = watch(run, gamebase(run, false), shapes, 3, seconds);
        Watched theirs = watch(run, new Colyseus(run), shapes, 3, seconds);
        Watched oursSmall = watch(run, gamebase(run, true), shapes, 3, seconds);
        Watched theirsSmall = watch(run, new Colyseus(run, true), shapes, 3, seconds);
        for (int i = 0; i < CASES.size(); i++) {
            Case world = CASES.get(i);
            run.row(
                    world.name + ": bytes per player and tick",
                    compare(ours.bytes(i), theirs.bytes(i), ""),
                    world.target);
            run.row(
                    world.name + ", compressed",
                    compare(oursSmall.bytes(i), theirs.bytes(i), "")
                            + text("; Colyseus compressed %,.0f", theirsSmall.bytes(i)),
                    world.compressedTarget);
        }
    }

    static void processorTime(Run run) throws Exception {
        List<Shape> rooms = Collections.nCopies(ROOMS, FEW_MOVE);
        // The JIT compiler takes more time than the rooms do at first, and is still at work after a minute.
        int warmUp = run.count(80, 1);
        int seconds = run.count(15, 1);
        double ours =
                watch(run, new Stack(run, Stack.SERVE), rooms, warmUp, seconds).microsPerTick();
        double theirs =
                watch(run, new Colyseus(run), rooms, run.count(20, 1), seconds).microsPerTick();
        run.row(
                "20 of 200 units move, in 10 rooms: processor time per room and tick",
                compare(ours, theirs, " µs"),
                "2 times");
    }

    private static Stack gamebase(Run run, boolean compress) throws Exception {
        return new Stack(run, Stack.GATEWAY, "gateway.compression=" + compress);
    }

    private static String compare(double ours, double theirs, String unit) {
        return text("%,.0f%s against Colyseus's %,.0f: %.2f times", ours, unit, theirs, ours / theirs);
    }

    /** Watches a room of each shape, and then stops the server. */
    private static Watched watch(Run run, Server server, List<Shape> shapes, int warmUp, int seconds) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Colyseus.NODE, Run.ROOT.resolve("tests/bench/watch-worlds.js").toString()));
        command.addAll(
                server instanceof Stack stack
                        ? List.of("gamebase", Integer.toString(stack.httpUrl.getPort()))
                        : List.of("colyseus", Integer.toString(((Colyseus) server).port)));
        command.addAll(List.of(Integer.toString(warmUp), Integer.toString(seconds)));
        shapes.forEach(shape -> command.add(Json.write(shape)));
        try (server;
                Child watcher = new Child(run, "watcher", command, Map.of())) {
            watcher.awaitOutput("Joined");
            // The warm-up may be longer than the minute that a wait for output allows.
            Thread.sleep(Duration.ofSeconds(warmUp - 1).toMillis());
            watcher.awaitOutput("Measuring");
            Duration before = server.cpu();
            JsonNode rooms = Json.read(watcher.awaitLine("Result: "));
            Duration cpu = server.cpu().minus(before);
            // A watcher that lags has counted the bytes of more ticks than it has seen.
            if (!run.quick
                    && rooms.findValues("ticks").stream()
                            .anyMatch(seen -> Math.abs(seen.asDouble() / seconds - 20) > 1)) {
                run.row("Too busy to measure: these rooms did not keep 20 ticks a second", rooms.toString(), "");
            }
            return new Watched(rooms, cpu);
        }
    }
}
