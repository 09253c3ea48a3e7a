package dev.gamebase.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.games.Echo;
import dev.gamebase.tests.aws.RecordingEndpoint.Answer;
import dev.gamebase.tests.aws.RecordingEndpoint.Call;
import dev.gamebase.tests.profiles.Duel;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Rewards on DynamoDB, with actors that are killed. */
class DynamoProfilesTest {
    private static boolean isAboutProgress(Call call) {
        return call.body().contains("\"doc#member#") || call.body().contains("\"doc#board#");
    }

    @Test
    void twoMatchesThatEndTogetherPayOnceEachThroughThrottlingAndKills() {
        AwsServices services = AwsServices.require(DynamoProfilesTest.class);
        try (RecordingEndpoint endpoint = new RecordingEndpoint(services);
                TestStack stack = TestStack.builder()
                        .games(new Duel(), new Echo())
                        .set("history.endpoint", endpoint.url())
                        .set("history.table", services.newTable())
                        .start()) {
            TestSocket plain = stack.enter(stack.startMatch("echo", Map.of(), "ann"), "ann");
            plain.stage("running");
            plain.send("finish").awaitClose();
            assertThat(endpoint.calls()).as("a game without profiles").noneMatch(DynamoProfilesTest::isAboutProgress);

            List<String> matches =
                    List.of(stack.startMatch("duel", Map.of(), "ann"), stack.startMatch("duel", Map.of(), "ann"));
            List<TestSocket> sockets =
                    matches.stream().map(gameId -> stack.enter(gameId, "ann")).toList();
            sockets.forEach(socket -> socket.stage("running"));
            // The profile is written and the leaderboard's entry is not, so the kills fall in the middle of a reward.
            endpoint.answer(call ->
                    Optional.of(Answer.THROTTLED).filter(unused -> call.body().contains("doc#board#")));
            sockets.forEach(socket -> socket.send("strike"));
            await().atMost(TestSocket.PATIENCE).until(() -> coins(stack) == 20);
            matches.forEach(stack::kill);
            endpoint.answer(call -> Optional.empty());
            await().atMost(TestSocket.PATIENCE)
                    .until(() -> board(stack).at("/0/score").asInt() == 2);
            sockets.forEach(TestSocket::awaitClose);
            assertThat(coins(stack)).isEqualTo(20);

            assertThat(stack.delete("/members/ann").status()).isEqualTo(204);
            assertThat(coins(stack)).isZero();
            assertThat(board(stack)).isEmpty();
            Template template = new Template(Map.of("HistoryTable.Arn", "table"));
            assertThat(endpoint.calls())
                    .filteredOn(DynamoProfilesTest::isAboutProgress)
                    .allMatch(call -> template.allows("HttpFunction", call.action(), "table"))
                    .filteredOn(call -> !call.action().endsWith("Query"))
                    .allMatch(call -> template.allows("ActorFunction", call.action(), "table"));
        }
    }

    private static int coins(TestStack stack) {
        return stack.get("/members/ann/profiles/duel").json().at("/data/coins").asInt(-1);
    }

    private static JsonNode board(TestStack stack) {
        return stack.get("/leaderboards/duel").json().path("entries");
    }
}
