package dev.gamebase.load.internal;

import java.time.Duration;

/**
 * How much load a run makes.
 *
 * @param players in each room
 * @param rate inputs a second, for each player
 * @param warmUp the time before {@code duration}, whose inputs are counted but not timed
 * @param drain the longest wait for what is still on its way at the end
 */
public record LoadPlan(int rooms, int players, double rate, Duration warmUp, Duration duration, Duration drain) {
    private static final int MAX_CONNECTIONS = 20_000;
    /** A run must end before API Gateway closes its sockets, which it does after two hours. */
    private static final long MAX_SECONDS = 6000;
    /** The run keeps one bit for each delivery, to find the lost and the doubled ones. */
    private static final double MAX_DELIVERIES = 1e9;

    public LoadPlan {
        require(rooms >= 1, "--rooms must be at least 1");
        require(players >= 1 && players <= 256, "--players must be from 1 to 256");
        require(
                (long) rooms * players <= MAX_CONNECTIONS,
                "--rooms times --players must be at most " + MAX_CONNECTIONS);
        require(rate >= 0.01 && rate <= 100_000, "--rate must be from 0.01 to 100000");
        require(!warmUp.isNegative(), "--warm-up must not be negative");
        require(duration.toSeconds() >= 1, "--duration must be at least 1");
        long seconds = warmUp.plus(duration).toSeconds();
        require(seconds <= MAX_SECONDS, "--warm-up and --duration must add up to at most " + MAX_SECONDS);
        require(
                rate * rooms * players * players * seconds <= MAX_DELIVERIES,
                "The run would deliver over a billion messages: lower --rate, --rooms, --players or --duration");
    }

    public int connections() {
        return rooms * players;
    }

    /** Returns how long all rooms may take to fill. */
    public Duration setUp() {
        return Duration.ofSeconds(20 + connections() / 25);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
