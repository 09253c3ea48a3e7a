package dev.gamebase.tests.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Games;
import dev.gamebase.core.internal.match.MatchStart;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.runtime.internal.RoomWarmUp;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How long a failed move holds up a room with 100 KB of state, which is how long the others' inputs wait for it. */
final class FailedMoves {
    record Unit(String name, int x, int y) {}

    static final class State {
        List<Unit> units = new ArrayList<>();
    }

    record Move(int unit, boolean fail) {}

    private static final class Army implements Game<State, Move> {
        @Override
        public GameSpec<State, Move> spec() {
            return GameSpec.of("army", State.class, Move.class);
        }

        @Override
        public State newState(GameContext context) {
            State state = new State();
            IntStream.range(0, 2700).forEach(i -> state.units.add(new Unit("unit" + i, i, i)));
            return state;
        }

        @Override
        public void processMessage(State state, Member from, Move move, GameContext context) {
            Unit unit = state.units.get(move.unit());
            state.units.set(move.unit(), new Unit(unit.name(), unit.x() + 1, unit.y()));
            context.broadcast("moved", unit);
            if (move.fail()) {
                throw new IllegalStateException("A move that the benchmark asked to fail");
            }
        }

        @Override
        public boolean isGameOver(State state, GameContext context) {
            return false;
        }
    }

    private FailedMoves() {}

    static void run(Run run) {
        Games games = Games.of(new Army());
        // An actor's function and a server do this when they start.
        RoomWarmUp.run(GameCatalog.of(games));
        JsonNode event = Json.read(
                "{\"gameId\":\"g\",\"options\":{\"gameRunningSeconds\":3600},\"members\":[{\"memberId\":\"ann\"}]}");
        Room room = Room.open(
                RoomId.match("g"),
                MatchStart.parse(event, games::defaults, "army", false).toJson(),
                1,
                new Room.Environment(
                        GameCatalog.of(games), (game, name, at, nonce) -> "", () -> "07".repeat(32), 5000, () -> {}));
        play(room, new Event.Enter("c", new Identity("ann", "ann", null), null, null), 0);
        Random random = new Random(1);
        List<Double> millis = new ArrayList<>();
        for (int round = run.count(100, 5); round > 0; round--) {
            // A failure costs most just before the restore point moves up, so they fall at all distances from it.
            for (int moves = random.nextInt(10_000); moves > 0; moves--) {
                play(room, move(random, false), 0);
            }
            long began = System.nanoTime();
            play(room, move(random, true), 1000);
            millis.add((System.nanoTime() - began) / 1e6);
        }
        List<Double> warm = millis.subList(millis.size() / 5, millis.size());
        run.row(
                Run.text(
                        "A failed move with %d KB of state",
                        room.save(List.of()).length() / 1000),
                Run.text(
                        "%.1f ms, at worst %.1f ms; the first in a JVM %.0f ms",
                        Run.percentile(warm, 50), Run.percentile(warm, 100), millis.get(0)),
                "50 ms");
    }

    private static Event move(Random random, boolean fail) {
        JsonNode body = Json.object()
                .put("type", "move")
                .put("unit", random.nextInt(2700))
                .put("fail", fail);
        return new Event.Input("c", 0, "move", body, false);
    }

    private static void play(Room room, Event event, long afterMillis) {
        long time = room.time() + afterMillis;
        room.play(List.of(new Pass.Timed(time, event)), time);
    }
}
