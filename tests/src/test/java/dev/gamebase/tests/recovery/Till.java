package dev.gamebase.tests.recovery;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.time.Duration;
import java.util.Map;

/** The game that release 0.1.0 played for {@code stored/1/till-*.json}. Its rules must stay as they are. */
public final class Till implements Game<Till.State, Till.Move> {
    public static final class State {
        int coins = 100;
        int luck;
        boolean closed;
    }

    public sealed interface Move {}

    public record Buy(boolean fail) implements Move {}

    public record Close() implements Move {}

    @Override
    public GameSpec<State, Move> spec() {
        return GameSpec.of("till", State.class, Move.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Move move, GameContext context) {
        state.closed = move instanceof Close;
        if (move instanceof Buy buy) {
            state.coins -= 10;
            state.luck += context.random().nextInt(1000);
            context.broadcast("paid", Map.of("luck", state.luck));
            context.setTimer("receipt", Duration.ofMillis(50));
            if (buy.fail()) {
                throw new IllegalStateException("out of stock");
            }
        }
    }

    @Override
    public void onTimer(State state, String name, GameContext context) {
        state.luck++;
        throw new IllegalStateException("out of paper");
    }

    @Override
    public Object view(State state, Member viewer) {
        return Map.of("coins", state.coins);
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.closed;
    }

    @Override
    public GameResult result(State state) {
        return GameResult.of(Map.of("ann", state.coins));
    }
}
