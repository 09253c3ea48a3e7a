package dev.gamebase.tests.clients;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;

/** A game whose match ends with an error after its first message. */
final class Fuse implements Game<Fuse.State, Fuse.Light> {
    record Light() {}

    static final class State {
        boolean lit;
    }

    @Override
    public GameSpec<State, Light> spec() {
        return GameSpec.of("fuse", State.class, Light.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Light light, GameContext context) {
        state.lit = true;
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        if (state.lit) {
            throw new IllegalStateException("The fuse has burnt down");
        }
        return false;
    }
}
