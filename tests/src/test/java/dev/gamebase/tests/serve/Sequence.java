package dev.gamebase.tests.serve;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Member;
import java.util.Map;
import java.util.TreeMap;

/** Counts each input that is not its sender's next, so the room itself shows whether one was lost or doubled. */
public final class Sequence implements Game<Sequence.State, Sequence.Message> {
    static final class State {
        Map<String, Integer> last = new TreeMap<>();
        int count;
        int outOfOrder;
    }

    sealed interface Message {}

    record Next(int n) implements Message {}

    @Override
    public GameSpec<State, Message> spec() {
        return GameSpec.of("sequence", State.class, Message.class);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Message message, GameContext context) {
        int n = ((Next) message).n();
        state.outOfOrder += n == state.last.getOrDefault(from.id(), 0) + 1 ? 0 : 1;
        state.last.put(from.id(), n);
        context.broadcast(
                "counted", Map.of("count", ++state.count, "outOfOrder", state.outOfOrder, "last", from.id() + n));
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return false;
    }
}
