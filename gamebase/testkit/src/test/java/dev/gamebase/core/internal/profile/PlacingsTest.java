package dev.gamebase.core.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Rating;
import dev.gamebase.core.internal.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The exact values for two and three new players are those that openskill.js gives without tau. */
class PlacingsTest {
    private static final List<List<String>> PAIRS = List.of(List.of("a", "b"), List.of("c", "d"));

    private static ObjectNode match(int... scores) {
        ObjectNode record = Json.object().put("reason", "cleared").put("ranked", true);
        for (int i = 0; i < scores.length; i++) {
            String id = Character.toString('a' + i);
            record.withArray("members").addObject().put("memberId", id);
            record.withObject("/result/scores").put(id, scores[i]);
        }
        return record;
    }

    private static Rating after(ObjectNode record, String memberId) {
        return new Placings(record).ratingChangeOf(memberId).applyTo(Rating.INITIAL);
    }

    private static void assertRating(Rating rating, double mu, double sigma) {
        assertThat(rating.mu()).isCloseTo(mu, within(1e-12));
        assertThat(rating.sigma()).isCloseTo(sigma, within(1e-12));
    }

    @Test
    void twoAndThreeNewPlayersGetTheReferenceValues() {
        assertRating(after(match(1, 0), "a"), 27.63523138347365, 8.065506316323548);
        assertRating(after(match(1, 0), "b"), 22.36476861652635, 8.065506316323548);
        assertRating(after(match(1, 3, 2), "b"), 27.868876552746237, 8.204837030780652);
        assertRating(after(match(1, 3, 2), "c"), 25.717219138186557, 8.057829747583874);
        assertRating(after(match(1, 3, 2), "a"), 21.413904309067206, 8.057829747583874);
    }

    @Test
    void aDrawHasNoWinnerAndMovesRatingsTowardsEachOther() {
        assertRating(after(match(2, 2), "a"), 25, 8.065506316323548);
        assertThat(new Placings(match(2, 2)).resultOf("a").won()).isFalse();
        ObjectNode uneven = match(2, 2).set("ratings", Json.tree(Map.of("b", new Rating(35, 4))));
        assertThat(after(uneven, "a").mu()).isGreaterThan(25);
        assertThat(new Placings(uneven).ratingChangeOf("b").muShift()).isNegative();
    }

    @Test
    void aTeamWinsByItsSumAndItsMembersMoveAlike() {
        ObjectNode record = match(0, 7, 3, 3).set("teams", Json.tree(PAIRS));
        assertThat(new Placings(record).resultOf("a").won()).isTrue();
        // Each gains its variance over the spread of all four, times the half by which the win was a surprise.
        double variance = 625.0 / 9;
        double gain = variance / Math.sqrt(4 * variance + 2 * 625.0 / 36) / 2;
        assertThat(after(record, "a")).isEqualTo(after(record, "b"));
        assertThat(after(record, "a").mu()).isCloseTo(25 + gain, within(1e-12));
        assertThat(after(record, "c").mu()).isCloseTo(25 - gain, within(1e-12));
    }

    @Test
    void aLeaverLosesEvenIfItLedOrItsTeamWon() {
        ObjectNode duel = match(9, 0).set("left", Json.tree(List.of("a")));
        assertRating(after(duel, "a"), 22.36476861652635, 8.065506316323548);
        assertThat(new Placings(duel).resultOf("b").won()).isTrue();

        ObjectNode pairs = match(5, 5, 0, 0).set("teams", Json.tree(PAIRS));
        pairs.set("left", Json.tree(List.of("a")));
        assertThat(after(pairs, "a")).isEqualTo(after(pairs, "c"));
        assertThat(new Placings(pairs).resultOf("a").won()).isFalse();
        assertThat(new Placings(pairs).resultOf("b").won()).isTrue();
        assertThat(new Placings(pairs.put("reason", "notEnoughPlayers"))
                        .resultOf("c")
                        .won())
                .isTrue();
    }
}
