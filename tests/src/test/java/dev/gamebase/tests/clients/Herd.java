package dev.gamebase.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.internal.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** A game whose view follows from its step and its viewer, so that a test can tell what the whole view must be. */
public final class Herd implements Game<Herd.State, Herd.Call> {
    public static final class State {
        long step;
    }

    public record Call() {}

    record Sheep(long id, long x, double y, String mood) {}

    record View(long step, String viewer, List<Sheep> sheep) {}

    /** Fails unless the view is exactly the one of its step. */
    public static void assertExact(JsonNode view) {
        // JavaScript writes 1.0 as 1, so the view is compared as the game's own type.
        assertThat(Json.convert(view, View.class))
                .isEqualTo(
                        viewAt(view.path("step").asLong(), view.path("viewer").asText()));
    }

    private static View viewAt(long step, String viewer) {
        return new View(
                step,
                viewer,
                LongStream.range(0, 60)
                        .filter(id -> (id + step / 3 + viewer.hashCode()) % 11 != 0)
                        .mapToObj(
                                id -> new Sheep(id, id * step % 97, step / 4.0, (id + step) % 30 == 0 ? null : "calm"))
                        .toList());
    }

    @Override
    public GameSpec<State, Call> spec() {
        return GameSpec.of("herd", State.class, Call.class)
                .withOptions(MatchOptions.defaults().withTick(TickPolicy.fixed(Duration.ofMillis(25))));
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Call message, GameContext context) {
        context.reply(from.id(), "heard", List.of(context.tick(), context.seenTick()));
    }

    @Override
    public void updateTimeDelta(State state, Duration delta, GameContext context) {
        state.step++;
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return false;
    }

    @Override
    public Object view(State state, Member viewer) {
        return viewAt(state.step, viewer.id());
    }
}
