package dev.gamebase.tests.recovery;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import dev.gamebase.ports.internal.Pauses;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts moves, as slowly as a test says, and hangs in the callback that it names. */
final class Grinder implements LobbyGame<Grinder.State, Grinder.Message> {
    static final class State {
        int count;
        long clock;
        boolean deadly;
    }

    sealed interface Message {}

    record Add() implements Message {}

    record Clock() implements Message {}

    record Alarm() implements Message {}

    record Stop() implements Message {}

    /** Kills the actor outside any callback, by a view that cannot be written. */
    record Deadly(int n) implements Message {}

    static final class Bomb extends JsonSerializable.Base {
        @Override
        public void serialize(JsonGenerator out, SerializerProvider provider) {
            throw new OutOfMemoryError("bomb");
        }

        @Override
        public void serializeWithType(JsonGenerator out, SerializerProvider provider, TypeSerializer types) {
            serialize(out, provider);
        }
    }

    final AtomicInteger calls = new AtomicInteger();
    volatile int millisPerMove;
    volatile boolean held;
    volatile String hangsIn = "";

    @Override
    public GameSpec<State, Message> spec() {
        return GameSpec.of("grinder", State.class, Message.class)
                .withOptions(
                        MatchOptions.defaults().withStageInterval(Duration.ZERO).withEndDropDelay(Duration.ZERO));
    }

    @Override
    public LobbyRules lobbyRules() {
        return LobbyRules.lobby().withMinPlayers(1).withCountdown(Duration.ZERO);
    }

    @Override
    public State newState(GameContext context) {
        hangIf("newState");
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Message message, GameContext context) {
        if (message instanceof Add) {
            calls.incrementAndGet();
            Pauses.sleep(millisPerMove);
            while (held) {
                Pauses.sleep(5);
            }
            context.broadcast("added", Map.of("count", ++state.count));
        } else if (message instanceof Clock) {
            state.clock = System.nanoTime();
        } else if (message instanceof Alarm) {
            hangIf("processMessage");
            context.setTimer("alarm", Duration.ofMillis(20));
        } else if (message instanceof Deadly) {
            state.deadly = true;
        } else {
            state.count = -1;
        }
    }

    @Override
    public void onTimer(State state, String name, GameContext context) {
        hangIf("onTimer");
    }

    @Override
    public Object view(State state, Member viewer) {
        return state.deadly ? new Bomb() : Map.of("clock", Long.toString(state.clock));
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.count < 0;
    }

    /** Ignores interrupts, as a loop that computes would, until the test names another callback. */
    private void hangIf(String callback) {
        while (hangsIn.equals(callback)) {
            Thread.interrupted();
            Pauses.sleep(20);
        }
    }
}
