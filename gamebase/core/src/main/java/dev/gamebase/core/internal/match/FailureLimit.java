package dev.gamebase.core.internal.match;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.ErrorCodes;

/**
 * Limits how often a member's moves of one type can fail, because each failure makes the room rebuild its state: five
 * times at once, and then once a second.
 */
final class FailureLimit {
    private static final int BURST = 5;
    private static final long MILLIS_EACH = 1000;

    private FailureLimit() {}

    static void require(MatchState match, String memberId, String type, long now) {
        if (!match.failureDebts.isEmpty()
                && match.failureDebts.getOrDefault(key(memberId, type), now) - now > (BURST - 1) * MILLIS_EACH) {
            throw new Refusal(
                    ErrorCodes.GAME_FAILED,
                    "The game keeps failing on your '" + type + "', so this one was not tried: wait a second");
        }
    }

    static void charge(MatchState match, String memberId, String type) {
        match.failureDebts.values().removeIf(paidAt -> paidAt <= match.now);
        String key = key(memberId, type);
        match.failureDebts.put(key, match.failureDebts.getOrDefault(key, match.now) + MILLIS_EACH);
    }

    private static String key(String memberId, String type) {
        return type + " " + memberId;
    }
}
