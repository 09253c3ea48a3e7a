package dev.gamebase.ports.internal;

import dev.gamebase.core.Rating;

/** The skill of members, as their ranked matches have shown it. */
@FunctionalInterface
public interface Ratings {
    /** Reads from the durable store, and throws {@link Unavailable} if that is down. */
    Rating read(String game, String memberId);
}
