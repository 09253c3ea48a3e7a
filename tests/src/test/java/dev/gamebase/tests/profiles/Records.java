package dev.gamebase.tests.profiles;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;

/** Makes the records of finished duels. */
final class Records {
    private Records() {}

    static ObjectNode win(String gameId, long endedAt, String winner, int points, String... losers) {
        ObjectNode record = Json.object()
                .put("gameId", gameId)
                .put("game", "duel")
                .put("reason", "cleared")
                .put("startedAt", endedAt - 100)
                .put("endedAt", endedAt);
        record.withArray("members").addObject().put("memberId", winner).put("name", "<b>" + winner + " 😀");
        for (String loser : losers) {
            record.withArray("members").addObject().put("memberId", loser).put("name", loser);
        }
        record.withObject("/result/scores").put(winner, points);
        return record;
    }
}
