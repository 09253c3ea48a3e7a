package dev.gamebase.tests.clients;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.util.Map;

/** A game whose view is as long as the last message asked, in characters of three bytes. */
public final class Scroll implements Game<Scroll.State, Scroll.Write> {
    public record Write(int length) {}

    public static final class State {
        int length;
    }

    private final GameSpec<State, Write> spec;

    public Scroll() {
        spec = GameSpec.of("scroll", State.class, Write.class);
    }

    Scroll(String name, String oldestClient) {
        spec = GameSpec.of(name, State.class, Write.class).withOldestClient(oldestClient);
    }

    @Override
    public GameSpec<State, Write> spec() {
        return spec;
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Write write, GameContext context) {
        state.length = write.length();
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return false;
    }

    @Override
    public Object view(State state, Member viewer) {
        return Map.of("text", "€".repeat(state.length));
    }
}
