package dev.gamebase.tests.bench;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.view.Precision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Units that players watch at 20 Hz. tests/bench/colyseus-worlds.js has the same rules. */
public final class World implements Game<World.State, World.Wave> {
    private static final int SIZE = 1000;
    private static final int SIGHT = 200;
    private static final List<String> KINDS = List.of("archer", "knight", "peasant", "wizard");

    /** In each tick, {@code moving} neighbours in the list take a step and {@code shots} bullets are fired. */
    public record Shape(int units, int moving, int shots, boolean fog) {}

    public record Wave() {}

    record Unit(int id, int x, int y, int hp, String kind) {}

    record Bullet(
            int id,
            @Precision(2) double x,
            @Precision(2) double y,
            @Precision(2) double dx,
            @Precision(2) double dy) {}

    record View(long tick, List<Unit> units) {}

    record ShooterView(long tick, List<Unit> units, List<Bullet> bullets) {}

    public static final class State {
        Shape shape = new Shape(0, 0, 0, false);
        long tick;
        int shots;
        List<String> seats = new ArrayList<>();
        List<Unit> units = new ArrayList<>();
        List<Bullet> bullets = new ArrayList<>();
        Map<Integer, Long> ends = new HashMap<>();
    }

    static Unit newUnit(int id, RandomGenerator random) {
        return new Unit(id, random.nextInt(SIZE + 1), random.nextInt(SIZE + 1), 100, KINDS.get(id % KINDS.size()));
    }

    static void move(List<Unit> units, long tick, int count, RandomGenerator random) {
        for (int i = 0; i < count; i++) {
            int at = (int) ((tick * count + i) % units.size());
            Unit u = units.get(at);
            units.set(at, new Unit(u.id, u.x + random.nextInt(-10, 11), u.y + random.nextInt(-10, 11), u.hp, u.kind));
        }
    }

    @Override
    public GameSpec<State, Wave> spec() {
        return GameSpec.of("world", State.class, Wave.class)
                .withOptions(MatchOptions.defaults().withTick(TickPolicy.fixed(Duration.ofMillis(50))))
                .withSettings(new Shape(200, 20, 0, false));
    }

    @Override
    public State newState(GameContext context) {
        State state = new State();
        state.shape = context.settings(Shape.class);
        context.members().forEach(member -> state.seats.add(member.id()));
        for (int id = 0; id < state.shape.units; id++) {
            state.units.add(newUnit(id, context.random()));
        }
        return state;
    }

    @Override
    public void processMessage(State state, Member from, Wave wave, GameContext context) {}

    @Override
    public void updateTimeDelta(State state, Duration delta, GameContext context) {
        RandomGenerator random = context.random();
        move(state.units, ++state.tick, state.shape.moving, random);
        state.ends.values().removeIf(end -> end <= state.tick);
        state.bullets.removeIf(bullet -> !state.ends.containsKey(bullet.id));
        state.bullets.replaceAll(b -> new Bullet(b.id, b.x + b.dx, b.y + b.dy, b.dx, b.dy));
        for (int i = 0; i < state.shape.shots; i++) {
            Unit from = state.units.get(random.nextInt(state.units.size()));
            double angle = random.nextDouble() * 2 * Math.PI;
            state.bullets.add(
                    new Bullet(state.shots, from.x, from.y, 12 * StrictMath.cos(angle), 12 * StrictMath.sin(angle)));
            state.ends.put(state.shots++, state.tick + random.nextInt(20, 61));
        }
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return false;
    }

    @Override
    public Object view(State state, Member viewer) {
        if (!state.shape.fog) {
            return state.shape.shots == 0
                    ? new View(state.tick, state.units)
                    : new ShooterView(state.tick, state.units, state.bullets);
        }
        double angle = state.seats.indexOf(viewer.id()) + state.tick / 60.0;
        double x = SIZE / 2.0 + 300 * StrictMath.cos(angle);
        double y = SIZE / 2.0 + 300 * StrictMath.sin(angle);
        return new View(
                state.tick,
                state.units.stream()
                        .filter(unit -> (unit.x - x) * (unit.x - x) + (unit.y - y) * (unit.y - y) < SIGHT * SIGHT)
                        .toList());
    }
}
