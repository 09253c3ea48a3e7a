package dev.gamebase.testkit;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A game whose moves go wrong halfway, in the way that each asks for. */
class Shop implements Game<Shop.State, Shop.Move> {
    static final class State {
        int coins = 100;
        int timers;
        long clock;
        boolean closed;
        List<Integer> rolls = new ArrayList<>();
        List<String> hoard = new ArrayList<>();
    }

    sealed interface Move {}

    record Buy(String then) implements Move {}

    record Hoard(int kilobytes) implements Move {}

    record Close() implements Move {}

    @Override
    public GameSpec<State, Move> spec() {
        return GameSpec.of("shop", State.class, Move.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Move move, GameContext context) {
        if (move instanceof Buy buy) {
            state.coins -= 10;
            state.rolls.add(context.random().nextInt(1000));
            context.broadcast("bought", state.rolls);
            context.setTimer("delivery" + state.rolls.size(), Duration.ofSeconds(1));
            switch (buy.then()) {
                case "throw" -> throw new IllegalStateException("out of stock");
                case "recurse" -> state.coins = depth(0);
                case "refuse" -> throw new Refusal("CLOSED", "The shop is closed");
                case "clock" -> state.clock = System.nanoTime();
                default -> {}
            }
        } else if (move instanceof Hoard hoard) {
            state.hoard.add("x".repeat(hoard.kilobytes() << 10));
        } else {
            state.closed = true;
        }
    }

    @Override
    public void onTimer(State state, String name, GameContext context) {
        state.timers++;
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.closed;
    }

    @Override
    public Object view(State state, Member viewer) {
        return Map.of("coins", state.coins, "clock", state.clock);
    }

    @Override
    public GameResult result(State state) {
        return GameResult.of(Map.of("ann", state.coins));
    }

    static int depth(int soFar) {
        return soFar < 0 ? 0 : depth(soFar + 1) + 1;
    }
}
