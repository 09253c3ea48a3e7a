package dev.gamebase.core;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.WireJson;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A policy from a view to a message. It sees only what a client sees, so the same bot plays in a lobby's seat and over
 * a socket.
 *
 * @param <M> the game's message type
 */
public final class Bot<M> {
    /**
     * Chooses a bot's next message. It keeps no state.
     *
     * @param <V> the type of the game's view
     * @param <M> the game's message type
     */
    @FunctionalInterface
    public interface Policy<V, M> {
        /** Returns the message that the member sends now, if any. */
        Optional<M> act(V view, String memberId, RandomGenerator random);
    }

    private final Duration interval;
    private final Policy<JsonNode, M> policy;

    private Bot(Duration interval, Policy<JsonNode, M> policy) {
        if (interval.toMillis() < 10) {
            throw new IllegalArgumentException("A bot's interval must be at least 10 ms, not " + interval.toMillis());
        }
        this.interval = interval;
        this.policy = policy;
    }

    /** Returns a bot that looks at its view once every interval, and waits while it has none. */
    public static <V, M> Bot<M> of(Class<V> viewType, Duration interval, Policy<V, M> policy) {
        return new Bot<>(
                interval,
                (view, memberId, random) -> view.isNull() || view.isMissingNode()
                        ? Optional.empty()
                        : policy.act(WireJson.convert(view, viewType), memberId, random));
    }

    /** Returns a bot for a game without a view. */
    public static <M> Bot<M> blind(Duration interval, Function<RandomGenerator, M> policy) {
        return new Bot<>(interval, (view, memberId, random) -> Optional.of(policy.apply(random)));
    }

    /** Returns the time between two decisions. */
    public Duration interval() {
        return interval;
    }

    /** Decides on a view as a client receives it; a null or missing node stands for no view. */
    public Optional<M> act(JsonNode view, String memberId, RandomGenerator random) {
        return policy.act(view, memberId, random);
    }
}
