package dev.gamebase.ports.internal;

/** The skill of members, as their ranked matches have shown it. */
@FunctionalInterface
public interface Ratings {
    /**
     * An estimate of skill.
     *
     * @param mu the most likely skill
     * @param sigma its uncertainty, as a standard deviation
     */
    record Rating(double mu, double sigma) {
        /** The rating of a bot, and of a member who has played no ranked match. */
        public static final Rating INITIAL = new Rating(25, 25.0 / 3);
    }

    /** Reads from the durable store, and throws {@link Unavailable} if that is down. */
    Rating read(String game, String memberId);
}
