package dev.gamebase.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.games.Echo;
import dev.gamebase.tests.profiles.Duel;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The move that docs/serve.md describes, from a stack on Lambda to two instances on its Redis and its table. */
class MovingToServeTest {
    private final AwsServices services = AwsServices.require(MovingToServeTest.class);
    private final String table = services.newTable();
    private final String prefix = StackClient.unique("move") + ":";

    private TestStack.Builder deployment() {
        return TestStack.builder()
                .games(new Duel(), new Echo())
                .gateway()
                .set("redis.keyPrefix", prefix)
                .set("gateway.channelPrefix", prefix + "out:")
                .set("history.endpoint", services.endpoint)
                .set("history.table", table);
    }

    private static int say(TestSocket socket, int n) {
        return socket.send("say", "n", n)
                .next("said", said -> said.path("n").asInt() == n)
                .at("/payload/count")
                .asInt();
    }

    private static void winDuel(TestStack stack) {
        TestSocket ann = stack.enter(stack.startMatch("duel", Map.of(), "ann"), "ann");
        ann.stage("running");
        ann.send("strike").awaitClose();
    }

    private static void awaitCoins(TestStack stack, int coins) {
        await().atMost(TestSocket.PATIENCE)
                .until(() -> stack.get("/members/ann/profiles/duel")
                                .json()
                                .at("/data/coins")
                                .asInt()
                        == coins);
    }

    @Test
    void aRunningMatchAndAProfileGoFromLambdaToInstancesAndBack() {
        String gameId;
        try (TestStack first = deployment().serve().start();
                TestStack second = deployment().serve().start()) {
            TestSocket ann;
            try (TestStack lambda = deployment().start()) {
                winDuel(lambda);
                awaitCoins(lambda, 10);
                gameId = lambda.startMatch("echo", Map.of(), "ann");
                await().atMost(TestSocket.PATIENCE).until(() -> lambda.isRunning(gameId));
                ann = first.enter(gameId, "ann");
                ann.stage("running");
                assertThat(say(ann, 1)).isEqualTo(1);
                assertThat(first.server().awakeRooms() + second.server().awakeRooms())
                        .isZero();
            }

            assertThat(say(ann, 2)).isEqualTo(2);
            winDuel(first);
            awaitCoins(second, 20);
        }

        try (TestStack lambda = deployment().start()) {
            TestSocket ann = lambda.enter(gameId, "ann");
            ann.stage("running");
            assertThat(say(ann, 3)).isEqualTo(3);
            awaitCoins(lambda, 20);
        }
    }
}
