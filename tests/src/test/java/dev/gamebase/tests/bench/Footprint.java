package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.client.GamebaseClient;
import dev.gamebase.core.Game;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.games.Arena;
import dev.gamebase.games.quiz.Quiz;
import dev.gamebase.load.internal.AwsCost;
import dev.gamebase.load.internal.LoadResult;
import dev.gamebase.load.internal.MatchTarget;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a room takes: money, heap and billed time. */
final class Footprint {
    private Footprint() {}

    static void cost(Run run) throws Exception {
        try (Stack stack = new Stack(run, Stack.SDK)) {
            for (Game<?, ?> game : List.<Game<?, ?>>of(new Quiz(), new Arena())) {
                double rate = Server.PLAYERS
                        * 1000.0
                        / game.bot().orElseThrow().interval().toMillis();
                Duration duration = run.seconds(game instanceof Quiz ? 25 : 10, 2);
                AwsCost cost = AwsCost.of(
                        stack.play(Server.plan(1, rate, Duration.ZERO, duration), stack.bots(game, Json.object())));
                String room = "A room-hour of " + game.spec().name() + " with 8 bots, ";
                run.row(
                        room + "API Gateway",
                        text(
                                "$%.3f; %,.0f messages; %,d rooms in the default quotas",
                                cost.throughApiGateway() / cost.roomHours(),
                                cost.messages() / cost.roomHours(),
                                cost.roomsWithinQuotas()),
                        "");
                run.row(
                        room + "gateway",
                        text(
                                "$%.3f, of which $%.4f is data transfer, and its host; %,d rooms in the default quotas",
                                cost.throughGateway() / cost.roomHours(),
                                cost.dataTransfer() / cost.roomHours(),
                                AwsCost.CONCURRENT_EXECUTIONS),
                        "");
            }
        }
    }

    static void heap(Run run) throws Exception {
        String limit = System.getenv().getOrDefault("BENCH_HEAP", "64m");
        Duration duration = run.seconds(600, 5);
        try (Stack stack =
                new Stack(run, Stack.SDK, Map.of("GAMEBASE_ACTOR_JAVA_OPTS", "-Xmx" + limit), List.of("--processes"))) {
            MatchTarget target = stack.bots(new Arena(), Json.object());
            try (Playing playing = new Playing(Server.plan(1, 40, Duration.ZERO, duration.plusMinutes(2)), target)) {
                JsonNode actor = stack.room(target.gameId(0));
                String pid = actor.path("pid").asText();
                long max = number(jcmd(run, pid, "VM.flags"), "MaxHeapSize=(\\d+)");
                List<String> live = new ArrayList<>();
                int samples = run.count(5, 2);
                for (int i = 0; i < samples; i++) {
                    Thread.sleep(duration.toMillis() / samples);
                    // The histogram counts what is left after a full collection.
                    live.add(text(
                            "%.1f", number(jcmd(run, pid, "GC.class_histogram"), "Total +\\d+ +(\\d+)") / 1048576.0));
                }
                boolean survived = stack.room(target.gameId(0)).path("pid").equals(actor.path("pid"));
                LoadResult result = playing.finish();
                run.check(
                        survived && result.isClean(),
                        text(
                                "Live heap of an actor that runs arena for %d s within %d MB",
                                duration.toSeconds(), max >> 20),
                        String.join(", ", live) + " MB" + (survived ? "" : "; the actor was replaced")
                                + (result.isClean() ? "" : "; " + Faults.counts(result)),
                        "64 MB, no growth");
            }
        }
    }

    static void billing(Run run) throws Exception {
        Duration between = run.seconds(60, 4);
        int lines = run.count(10, 2);
        try (Stack stack = new Stack(run, Stack.SDK);
                GamebaseClient host =
                        GamebaseClient.builder(stack.socketUrl).memberId("host").build();
                GamebaseClient guest = GamebaseClient.builder(stack.socketUrl)
                        .memberId("guest")
                        .build()) {
            host.connect().join();
            guest.connect().join();
            String code = host.commands().create("echo").join().path("code").asText();
            guest.commands().join(code).join();
            long start = System.nanoTime();
            long awake = 0;
            for (int line = 1; line <= lines; line++) {
                var said = host.commands().chat("Line " + line);
                for (long last = System.nanoTime(); last < start + line * between.toNanos(); ) {
                    Thread.sleep(20);
                    boolean running = stack.isAwake(code);
                    long now = System.nanoTime();
                    awake += running ? now - last : 0;
                    last = now;
                }
                said.join();
            }
            run.row(
                    text(
                            "Actor time of a lobby that waits %d s, with a chat line each %d s",
                            lines * between.toSeconds(), between.toSeconds()),
                    text("%.1f%%, in %d invocations", 100.0 * awake / (System.nanoTime() - start), stack.epoch(code)),
                    "10%");
        }
    }

    private static String jcmd(Run run, String pid, String command) throws Exception {
        return Child.output(
                run, "jcmd", List.of(Child.jdkTool("jcmd"), Long.toString(requirePid(pid)), command), Map.of());
    }

    /** To jcmd, 0 or nothing means every JVM on the machine. */
    private static long requirePid(String pid) throws IOException {
        if (!pid.matches("[1-9]\\d*")) {
            throw new IOException("/_dev/rooms names no process for the actor");
        }
        return Long.parseLong(pid);
    }

    static long number(String output, String pattern) throws IOException {
        Matcher match = Pattern.compile(pattern).matcher(output);
        if (!match.find()) {
            throw new IOException("jcmd printed nothing like " + pattern);
        }
        return Long.parseLong(match.group(1));
    }
}
