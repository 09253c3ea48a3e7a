package oldgame;

import dev.gamebase.core.*;
import java.time.Duration;
import java.util.*;

/** Whoever guesses the secret number wins. Each miss narrows the range for everyone. */
public final class OldGame implements Game<OldGame.State, OldGame.Guess> {
    public static final class State {
        int secret, low = 1, high = 100;
        String winner;
    }

    public record Guess(int number) {} // A client sends {"type":"guess","number":42},

    public record View(int low, int high, String winner) {} // and is sent this, never the secret.

    @Override
    public GameSpec<State, Guess> spec() {
        return GameSpec.of("old-game", State.class, Guess.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void onStart(State state, GameContext context) {
        state.secret = context.random().nextInt(1, 101);
    }

    @Override
    public void processMessage(State state, Member from, Guess guess, GameContext context) {
        if (guess.number() < state.low || guess.number() > state.high) {
            throw new Refusal("OUT_OF_RANGE", "Guess from " + state.low + " to " + state.high);
        }
        if (guess.number() < state.secret) state.low = guess.number() + 1;
        else if (guess.number() > state.secret) state.high = guess.number() - 1;
        else state.winner = from.id();
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.winner != null;
    }

    @Override
    public View view(State state, Member viewer) {
        return new View(state.low, state.high, state.winner);
    }

    @Override
    public GameResult result(State state) {
        return state.winner == null ? GameResult.none() : GameResult.of(Map.of(state.winner, 1));
    }

    @Override
    public Optional<Bot<Guess>> bot() {
        return Optional.of(Bot.of(
                View.class,
                Duration.ofSeconds(5),
                (view, me, random) -> Optional.of(new Guess(random.nextInt(view.low(), view.high() + 1)))));
    }
}
