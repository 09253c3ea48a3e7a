package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Asset;
import dev.gamebase.core.Game;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Games;
import dev.gamebase.core.internal.match.LoadedGame;
import dev.gamebase.core.internal.random.RandomStream;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.engine.internal.Chore;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.engine.internal.check.DeterminismCheck;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Stands in for the actor and Redis: runs passes, and keeps a checkpoint and a journal to recover from. */
final class Simulator {
    record Plan(
            RoomId id,
            JsonNode start,
            long seed,
            boolean tolerant,
            LongPredicate checkedSteps,
            Map<ChoreKind, Function<Chore, Optional<JsonNode>>> chores) {}

    private record Link(String name, long expiresAt) {}

    static final long START = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();
    private static final long CHECKPOINT_MILLIS = 5000;
    private static final int HEARTBEAT_MILLIS = 5000;
    private static final int MAX_RESULTS_IN_A_ROW = 1000;

    final Archive archive;
    final List<AssertionError> failures = new ArrayList<>();

    private final Plan plan;
    private final Members members;
    private final Map<String, Link> links = new HashMap<>();
    private final List<Pass> journal = new ArrayList<>();
    private final Supplier<String> seeds;
    private Game<?, ?> game;
    private Room.Environment environment;
    private DeterminismCheck check;
    private Room room;
    private String checkpoint = "";
    private long checkpointAt;
    private long backendMessages;
    private long now = START;

    Simulator(Plan plan, Game<?, ?> game, Members members) {
        this.plan = plan;
        this.members = members;
        archive = new Archive(plan.chores());
        seeds = seedsOf(plan.seed());
        deploy(game);
        room = Room.open(plan.id(), plan.start(), now, environment);
        if (plan.checkedSteps().test(0)) {
            check.afterOpening(
                    room,
                    () -> Room.open(plan.id(), plan.start(), now, environment(Games.of(game), seedsOf(plan.seed()))));
        }
        pass(now, List.of());
    }

    Simulator(Plan plan, Game<?, ?> game, Members members, ResumedMatch resumed) {
        this.plan = plan;
        this.members = members;
        archive = new Archive(plan.chores());
        archive.beginReplayWith(resumed.earlierLines());
        seeds = seedsOf(plan.seed());
        deploy(game);
        checkpoint = resumed.checkpoint();
        room = Room.restore(plan.id(), checkpoint, environment).room();
        now = resumed.now();
        pass(now, resumed.syncs());
    }

    long now() {
        return now;
    }

    Room room() {
        return room;
    }

    Game<?, ?> game() {
        return game;
    }

    LoadedGame loadedGame() {
        return environment.catalog().games().all().get(0);
    }

    /** Returns whether this is an invited match that has its outcome. */
    boolean isOver() {
        return !plan.id().lobby() && !archive.matches.isEmpty();
    }

    void apply(Event event) {
        pass(now, List.of(event));
    }

    long nextMessageNumber() {
        return ++backendMessages;
    }

    JsonNode serve(String command, JsonNode body) {
        Effects effects = pass(now, List.of(new Event.Service(command, command, body)));
        JsonNode answer = Json.read(effects.changes().answers().getOrDefault(command, "{}"));
        if (answer.has("code")) {
            throw new Refusal(
                    answer.path("code").asText(), answer.path("message").asText());
        }
        return answer.path("answer");
    }

    /** Runs one pass for each deadline, as a loop that keeps up does. Returns whether the condition came to hold. */
    boolean advance(long millis, BooleanSupplier condition) {
        long until = now + millis;
        while (!condition.getAsBoolean()) {
            long deadline = Math.min(room.nextDeadline(), archive.nextGiveUp());
            if (deadline > until) {
                now = until;
                return condition.getAsBoolean();
            }
            pass(Math.max(now, deadline), List.of());
        }
        return true;
    }

    void stall(long millis) {
        pass(now + millis, List.of());
    }

    /** Throws the room away, and rebuilds it as a successor would. */
    void recover() {
        int known = failures.size();
        room = Room.restore(plan.id(), checkpoint, environment).room();
        journal.forEach(room::reapply);
        failures.subList(known, failures.size()).clear();
    }

    void redeploy(Game<?, ?> next) {
        save();
        Game<?, ?> writer = game;
        deploy(next);
        try {
            recover();
        } catch (RuntimeException unreadable) {
            deploy(writer);
            recover();
            throw unreadable;
        }
    }

    Optional<Asset> asset(String url) {
        Link link = links.get(url);
        return link == null || now >= link.expiresAt() ? Optional.empty() : game.asset(link.name());
    }

    private void deploy(Game<?, ?> next) {
        game = next;
        environment = environment(
                Games.watched(next, (fault, thrown) -> failures.add(new AssertionError(fault, thrown))), seeds);
        // The check runs copies of the game without the fault listener, or each failure would count twice.
        check = new DeterminismCheck(
                plan.id(),
                environment(Games.of(next), seeds),
                finding -> {
                    throw new AssertionError(finding);
                },
                plan.checkedSteps());
    }

    /** Runs a pass, and then those that bring the results of its chores. No virtual time goes by between them. */
    private Effects pass(long horizon, List<Event> events) {
        Effects effects = onePass(horizon, events);
        for (int round = 0; archive.hasResults(); round++) {
            if (round == MAX_RESULTS_IN_A_ROW) {
                throw new AssertionError("The game has asked again at once after each of " + round + " answers");
            }
            onePass(horizon, List.of());
        }
        return effects;
    }

    private Effects onePass(long horizon, List<Event> events) {
        List<Pass.Timed> timed = new ArrayList<>();
        archive.takeDone().forEach(done -> timed.add(new Pass.Timed(room.time(), done)));
        archive.takeGivenUp(horizon).forEach(givenUp -> timed.add(new Pass.Timed(horizon, givenUp)));
        events.forEach(event -> timed.add(new Pass.Timed(horizon, event)));
        now = horizon;
        Room.Played played = room.play(timed, horizon);
        journal.add(played.pass());
        members.deliver(played.effects());
        archive.collect(played.effects(), room.chores());
        if (!plan.tolerant() && !failures.isEmpty()) {
            AssertionError first = failures.get(0);
            failures.clear();
            throw first;
        }
        check.afterPass(room, played);
        if (now >= checkpointAt || played.effects().diverged()) {
            save();
        }
        return played.effects();
    }

    private void save() {
        checkpoint = room.save(List.of());
        checkpointAt = now + CHECKPOINT_MILLIS;
        journal.clear();
    }

    private Room.Environment environment(Games games, Supplier<String> seedSource) {
        return new Room.Environment(GameCatalog.of(games), this::assetUrl, seedSource, HEARTBEAT_MILLIS, () -> {});
    }

    private String assetUrl(String gameName, String name, long expiresAt, long nonce) {
        byte[] target = (gameName + " " + name + " " + expiresAt + " " + nonce).getBytes(StandardCharsets.UTF_8);
        String url = "http://127.0.0.1/assets/" + UUID.nameUUIDFromBytes(target);
        links.put(url, new Link(name, expiresAt));
        return url;
    }

    static Supplier<String> seedsOf(long seed) {
        // Every part of a seed must vary, as a real one's does: a lobby names a bot after the first digits.
        RandomStream stream = new RandomStream(Long.toString(seed), "seeds");
        Iterator<Long> bits = LongStream.iterate(0, n -> n + 1).map(stream::at).iterator();
        return () -> Stream.generate(bits::next)
                .limit(4)
                .map(part -> HexFormat.of().toHexDigits(part.longValue()))
                .collect(Collectors.joining());
    }
}
