package dev.gamebase.testkit;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A game around any state. Each message {@code go} runs the given move. */
class Holder<S> implements Game<S, Holder.Go> {
    record Go() {}

    private final Supplier<S> initial;
    private final BiConsumer<S, GameContext> move;

    Holder(Supplier<S> initial, BiConsumer<S, GameContext> move) {
        this.initial = initial;
        this.move = move;
    }

    /** Plays five moves with a restore after each, under the determinism check. */
    static <S> TestRoom<S> play(Holder<S> game) {
        TestRoom<S> room = TestKit.match(game, "ann").start();
        for (int i = 0; i < 5; i++) {
            room.player("ann").send(new Go());
            room = room.redeploy(game);
        }
        return room;
    }

    @Override
    @SuppressWarnings("unchecked")
    public GameSpec<S, Go> spec() {
        return GameSpec.of("holder", (Class<S>) initial.get().getClass(), Go.class);
    }

    @Override
    public S newState(GameContext context) {
        return initial.get();
    }

    @Override
    public void processMessage(S state, Member from, Go message, GameContext context) {
        move.accept(state, context);
    }

    @Override
    public boolean isGameOver(S state, GameContext context) {
        return false;
    }
}
