package dev.gamebase.core.internal.profile;

import dev.gamebase.core.Rating;
import java.util.Arrays;
import java.util.List;

/**
 * Rates one match by the Plackett-Luce model of Weng and Lin, "A Bayesian Approximation Method for Online Ranking"
 * (2011), algorithm 4. A team's skill is the sum of its members' skills.
 */
public final class PlackettLuce {
    /** How much a performance varies around the skill. */
    private static final double BETA = 25.0 / 6;

    /** Sigma only ever falls. The floor lets the rating of a veteran still follow its skill. */
    private static final double MIN_SIGMA = 1;

    /** The paper's kappa, which keeps a variance positive. */
    private static final double MIN_VARIANCE_FACTOR = 0.0001;

    /** A match's effect on a rating. Two matches that were played at once can be applied in either order. */
    public record Change(double muShift, double sigmaFactor) {
        public Rating applyTo(Rating rating) {
            return new Rating(rating.mu() + muShift, Math.max(MIN_SIGMA, rating.sigma() * sigmaFactor));
        }
    }

    private PlackettLuce() {}

    /**
     * Returns the change for one member.
     *
     * @param places for each team: lower is better, and equal is a draw
     * @param own the index of the member's team
     */
    public static Change change(List<List<Rating>> teams, int[] places, int own, Rating member) {
        double[] variances = teams.stream()
                .mapToDouble(team -> team.stream()
                        .mapToDouble(rating -> rating.sigma() * rating.sigma())
                        .sum())
                .toArray();
        double spread = Math.sqrt(Arrays.stream(variances).sum() + teams.size() * BETA * BETA);
        double[] strengths = teams.stream()
                .mapToDouble(team ->
                        StrictMath.exp(team.stream().mapToDouble(Rating::mu).sum() / spread))
                .toArray();
        double surprise = 0;
        double information = 0;
        // The model picks a winner for each place in turn, from the teams that have no better place.
        for (int picked = 0; picked < places.length; picked++) {
            if (places[picked] <= places[own]) {
                double remaining = 0;
                int tied = 0;
                for (int other = 0; other < places.length; other++) {
                    remaining += places[other] >= places[picked] ? strengths[other] : 0;
                    tied += places[other] == places[picked] ? 1 : 0;
                }
                double chance = strengths[own] / remaining;
                surprise += ((picked == own ? 1 : 0) - chance) / tied;
                information += chance * (1 - chance) / tied;
            }
        }
        double variance = member.sigma() * member.sigma();
        double learned = Math.sqrt(variances[own]) / spread * variance / (spread * spread) * information;
        return new Change(variance / spread * surprise, Math.sqrt(Math.max(1 - learned, MIN_VARIANCE_FACTOR)));
    }
}
