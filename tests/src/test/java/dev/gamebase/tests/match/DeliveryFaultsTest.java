package dev.gamebase.tests.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.fault.InjectedFaults;
import dev.gamebase.local.internal.fault.PostFault;
import dev.gamebase.tests.support.EchoMatch;
import dev.gamebase.tests.support.LogLines;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What API Gateway does to posts in the field. */
class DeliveryFaultsTest {
    @AutoClose
    private static final TestStack stack = TestStack.builder()
            .games(new Witness())
            .set("limits.inputsPerSecond", 10_000)
            .start();

    private final InjectedFaults faults = stack.faults();

    @AfterEach
    void clearFaults() {
        faults.clear();
    }

    @Test
    void aPlayerWhosePostsGet410JustAfterConnectingKeepsTheSeatAndGetsEachFrameOnce() {
        String gameId = stack.startMatch("echo", Map.of("dropUndeliveredConnections", true), "ann", "bob");
        TestSocket ann = stack.enter(gameId, "ann");
        ann.next("enter");
        // Two announcements are a second apart, so the fault no longer applies to this connection.
        ann.stage("wait");
        ann.stage("wait");
        long before = faults.spoiledPosts();
        // Longer than the 300 ms seen on AWS, so that a post falls into it on a busy machine too.
        faults.goneAfterConnect(Duration.ofSeconds(1));

        TestSocket bob = stack.enter(gameId, "bob");
        bob.stage("running");
        bob.send("say", "n", 1).next("said");

        assertThat(faults.spoiledPosts()).isGreaterThan(before);
        assertThat(bob.payloads("enter")).containsExactly(Json.read("{\"memberId\":\"bob\"}"));
        assertThat(seqs(bob)).isSorted().doesNotHaveDuplicates();
        ann.next("said");
        assertThat(ann.payloads("left")).isEmpty();
        bob.send("finish");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneRecipientThatIsGoneHoldsUpNobodyAndLeavesOnce(boolean pruned) {
        String gameId = stack.startMatch("echo", Map.of("dropUndeliveredConnections", pruned), "ann", "bob", "cat");
        List<TestSocket> others = List.of(stack.enter(gameId, "ann"), stack.enter(gameId, "bob"));
        TestSocket cat = stack.enter(gameId, "cat");
        cat.stage("running");
        faults.withholdDisconnect("cat");
        faults.posts("cat", PostFault.status(410));
        cat.abort();

        others.get(0).send("say", "n", 1);
        others.forEach(other -> other.next("said"));
        if (pruned) {
            await().atMost(TestSocket.PATIENCE)
                    .until(() -> !others.get(0).payloads("left").isEmpty());
        }
        faults.releaseDisconnects();
        await().atMost(TestSocket.PATIENCE)
                .until(() -> !others.get(0).payloads("left").isEmpty());
        others.get(1).send("finish");

        for (TestSocket other : others) {
            other.stage("end");
            assertThat(other.payloads("left")).containsExactly(Json.tree("cat"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 0})
    void aConnectionThatIsThrottledOrNeverAnswersHoldsUpNobodyAndCatchesUp(int status) {
        EchoMatch match = EchoMatch.start(stack);
        faults.posts(match.bobId(), PostFault.status(status));

        for (int n = 1; n <= 20; n++) {
            match.ann().send("say", "n", n).next("said");
        }
        assertThat(match.bob().payloads("said")).isEmpty();
        faults.clear();

        match.bob().next("said", said -> said.path("n").asInt() == 20);
        assertThat(match.bob().payloads("said")).isEqualTo(match.ann().payloads("said"));
        match.finish();
    }

    @Test
    void aBacklogIsBoundedAndEndsInTheCurrentState() {
        EchoMatch match = EchoMatch.start(stack);
        faults.posts(match.bobId(), PostFault.status(429));

        int shouts = 200;
        for (int n = 1; n <= shouts; n++) {
            match.ann().send("shout").next("shouted");
        }
        faults.clear();

        match.bob().next("view", view -> view.path("count").asInt() == shouts);
        assertThat(match.bob().payloads("shouted")).hasSizeLessThan(shouts);
        assertThat(seqs(match.bob())).isSorted();
        match.finish();
    }

    @Test
    void whenEveryPostIsForbiddenNobodyIsEvictedAndOneLineSaysWhy() {
        EchoMatch match = EchoMatch.start(stack);
        try (LogLines log = new LogLines()) {
            long before = faults.spoiledPosts();
            faults.allPosts(PostFault.status(403));
            match.ann().send("say", "n", 1).send("say", "n", 2);
            await().atMost(TestSocket.PATIENCE)
                    .until(() ->
                            faults.spoiledPosts() >= before + 4 && log.text().contains("403"));
            faults.clear();

            assertThat(match.say(3)).isEqualTo(3);
            assertThat(log.containing("403").stream().filter(line -> line.contains(match.gameId())))
                    .singleElement()
                    .asString()
                    .contains("ManageConnections", "VPC");
        }
        assertThat(match.ann().payloads("left")).isEmpty();
        match.finish();
    }

    @Test
    void slowPostsAreAllOutBeforeTheHandlerReturns() {
        EchoMatch match = EchoMatch.start(stack);
        faults.allPosts(PostFault.delay(Duration.ofMillis(200)));

        match.bob().send("finish");
        await().atMost(TestSocket.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> stack.get("/matches/" + match.gameId()).status() == 200
                        && stack.dev().runningActors(match.gameId()) == 0);
        // Lambda would freeze the process now, so nothing that is posted from here on would get through.
        faults.allPosts(PostFault.neverAnswer());

        for (TestSocket player : List.of(match.ann(), match.bob())) {
            assertThat(player.awaitClose()).isEqualTo(1000);
            assertThat(player.payloads("result")).hasSize(1);
            assertThat(player.payloads("sys.closing")).hasSize(1);
        }
    }

    @Test
    void eachClientSeesRisingSeqWhenPostsTakeRandomTimes() {
        EchoMatch match = EchoMatch.start(stack);
        faults.allPosts(PostFault.randomDelay(Duration.ofMillis(20), 6));

        for (int n = 1; n <= 20; n++) {
            match.ann().send("say", "n", n);
            match.bob().send("say", "n", -n);
        }

        for (TestSocket player : List.of(match.ann(), match.bob())) {
            player.next("said", said -> said.path("count").asInt() == 40);
            assertThat(player.payloads("said")).hasSize(40);
            assertThat(seqs(player)).isSorted().doesNotHaveDuplicates();
        }
        match.finish();
    }

    @Test
    void anExceptionInTheRulesIsLoggedWithoutTheMessageAndPlayGoesOn() {
        EchoMatch match = EchoMatch.start(stack);
        try (LogLines log = new LogLines()) {
            match.ann().send("fail", "secret", "ann@example.com");
            await().atMost(TestSocket.PATIENCE).until(() -> log.text().contains("The rules have a bug"));

            assertThat(match.say(1)).isEqualTo(1);
            assertThat(log.text()).doesNotContain("ann@example.com");
        }
        match.finish();
    }

    private static List<Long> seqs(TestSocket socket) {
        return socket.messages().stream()
                .map(message -> message.path("seq").asLong())
                .toList();
    }
}
