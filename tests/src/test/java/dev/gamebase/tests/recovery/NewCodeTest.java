package dev.gamebase.tests.recovery;

import static dev.gamebase.tests.recovery.Players.awaitAsleep;
import static dev.gamebase.tests.recovery.Players.deliver;
import static dev.gamebase.tests.recovery.Players.once;
import static dev.gamebase.tests.recovery.Players.playing;
import static dev.gamebase.tests.recovery.Players.stack;
import static dev.gamebase.tests.recovery.Players.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.internal.match.Games;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NewCodeTest {
    /** A second version of the game, which cannot read the first one's state. */
    static class Unmigrated extends Tally {
        @Override
        public GameSpec<State, Message> spec() {
            return super.spec().withStateVersion(2);
        }
    }

    static final class Migrated extends Unmigrated {
        @Override
        public JsonNode migrate(int fromVersion, JsonNode state) {
            return ((ObjectNode) state).put("count", state.path("count").asInt() + 100);
        }
    }

    private TestStack stack;
    private String room;
    private TestSocket ann;

    @AfterEach
    void stop() {
        stack.close();
    }

    @Test
    void aRoomThatWakesUnderNewCodeMigratesItsState() {
        play(0);
        awaitAsleep(stack, room);

        deploy(new Migrated());
        deliver(ann, 2, "add");

        assertThat(once(ann, "added", "count")).containsExactly(1, 102);
    }

    @Test
    void aJournalIsReplayedByTheCodeThatWroteIt() {
        play(60);

        deploy(new Migrated());
        stack.kill(room);
        deliver(ann, 2, "add");

        assertThat(once(ann, "added", "count")).containsExactly(1, 2);
    }

    @Test
    void otherCodeThatSendsTheSameTakesOverAJournalWhoseCodeIsGone() {
        play(60);
        String old = stack.dev().version();
        deploy(new Tally());
        stack.dev().deleteVersion(old);
        stack.kill(room);

        deliver(ann, 2, "add");

        assertThat(once(ann, "added", "count")).containsExactly(1, 2);
    }

    @Test
    void aJournalWhoseCodeIsGoneEndsTheRoomIfOtherCodeSendsSomethingElse() {
        play(60);
        String old = stack.dev().version();

        deploy(new Migrated());
        stack.kill(room);
        stack.dev().deleteVersion(old);

        expectTheEnd();
    }

    @Test
    void stateThatCannotBeMigratedEndsTheRoom() {
        play(0);
        awaitAsleep(stack, room);

        deploy(new Unmigrated());
        ann.send("sys.sync");

        expectTheEnd();
    }

    @Test
    void aCheckpointOfANewerFormatEndsTheRoom() {
        play(0);
        awaitAsleep(stack, room);

        stack.redis().call(redis -> {
            String key = redis.keys("*" + room + "}:checkpoint").get(0);
            return redis.setex(key, 60, redis.get(key).replaceFirst("\"format\":1", "\"format\":99"));
        });
        ann.send("sys.sync");

        expectTheEnd();
    }

    private void play(int sleepAfterSeconds) {
        stack = stack(new Tally())
                .set("actor.sleepAfterSeconds", Integer.toString(sleepAfterSeconds))
                .set("actor.checkpointSeconds", "60")
                .start();
        room = stack.startMatch("tally", Map.of(), "ann");
        ann = playing(stack.enterReliably(room, "ann", "c"));
        deliver(ann, 1, "add");
    }

    private void deploy(Tally game) {
        stack.dev().deploy(GameCatalog.of(Games.of(game)));
    }

    private void expectTheEnd() {
        until(() -> stack.get("/matches/" + room).status() == 200);
        ann.stage("end");
        assertThat(ann.next("sys.closing").at("/payload/reason").asText()).isEqualTo("error");
        ann.awaitClose();
        assertThat(stack.get("/matches/" + room).json().path("reason").asText()).isEqualTo("error");
    }
}
