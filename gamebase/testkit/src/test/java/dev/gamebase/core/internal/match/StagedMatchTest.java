package dev.gamebase.core.internal.match;

import static dev.gamebase.core.internal.match.Scripted.ADD;
import static dev.gamebase.core.internal.match.Scripted.FINISH;
import static dev.gamebase.core.internal.match.Scripted.FIXED;
import static dev.gamebase.core.internal.match.Scripted.QUIET;
import static dev.gamebase.testkit.RoomDriver.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameStage;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.RoomMachine;
import dev.gamebase.testkit.RoomDriver;
import org.junit.jupiter.api.Test;

class StagedMatchTest {
    @Test
    void theWaitEndsAsSoonAsEveryPlayerIsConnected() {
        TestMatch room = new TestMatch(new Scripted(), "").enter("a");
        room.advance(2500);
        room.enter("b");
        room.advance(1000);
        assertThat(room.received("a", "stage", "enter"))
                .containsExactly(
                        "0 enter {'memberId':'a'}",
                        "1000 stage {'stage':'wait','age':1}",
                        "2000 stage {'stage':'wait','age':2}",
                        "2500 enter {'memberId':'b'}",
                        "2500 stage {'stage':'running','age':0}",
                        "3500 stage {'stage':'running','age':1}");
    }

    @Test
    void minPlayersLetsFewerStartButDoesNotShortenTheWait() {
        TestMatch room = new TestMatch(new Scripted(), "'minPlayers':1,'gameWaitingSeconds':2").enter("a");
        room.advance(2000);
        assertThat(room.received("a", "stage"))
                .containsExactly("1000 stage {'stage':'wait','age':1}", "2000 stage {'stage':'running','age':0}");
    }

    @Test
    void neitherObserversNorPlayersWhoLeftAgainCount() {
        TestMatch room = new TestMatch(new Scripted(), "'minPlayers':1").enter("a", "o");
        room.disconnect("a");
        room.advance(30_000);
        assertThat(room.reason()).isEqualTo("notEnoughPlayers");
        assertThat(room.received("o", "view", "enter", "result")).containsExactly("30000 result 'notEnoughPlayers'");
    }

    @Test
    void theRunningStageTimesOutAfterItsLastTick() {
        TestMatch room = new TestMatch(new Scripted(), FIXED + ",'gameRunningSeconds':2").enter("a", "b");
        room.advance(1999);
        assertThat(room.reason()).isEqualTo("none");
        room.advance(1);
        assertThat(room.reason()).isEqualTo("timeout");
        assertThat(room.state().deltas).hasSize(40);
    }

    @Test
    void gameMessagesAreRefusedOutsideTheRunningStageAndFromObservers() {
        TestMatch room = new TestMatch(new Scripted(), "").enter("a", "o");
        assertRefused(() -> room.send("a", ADD), "NOT_RUNNING");
        room.enter("b");
        assertRefused(() -> room.send("o", ADD), "NOT_A_PLAYER");
        assertRefused(() -> room.send("a", "{'type':'lobby.ready'}"), "NOT_IN_LOBBY");
        assertRefused(() -> room.enter("stranger"), "NOT_A_PLAYER");
        room.send("a", FINISH);
        assertRefused(() -> room.send("a", ADD), "NOT_RUNNING");
        room.advance(1000);
        assertRefused(() -> room.enter("a"), "NOT_RUNNING");
    }

    @Test
    void hooksReplaceTheDefaultMessages() {
        TestMatch room = new TestMatch(
                        new Scripted() {
                            @Override
                            public void onStageChanged(State state, GameStage stage, int age, GameContext context) {
                                context.broadcast("phase", stage);
                            }

                            @Override
                            public void onMemberEntered(State state, Member member, GameContext context) {
                                context.reply(member.id(), "hello", member.id());
                            }
                        },
                        "")
                .enter("a", "b", "a");
        assertThat(room.received("a", "stage", "enter", "phase", "hello"))
                .containsExactly("0 hello 'a'", "0 phase 'running'", "0 hello 'a'");
    }

    @Test
    void aStageThatIsAnnouncedOnceIsToldToLatecomersAndLeavesNothingDue() {
        TestMatch room = new TestMatch(new Scripted(), QUIET).enter("a", "b");
        room.advance(4000);
        room.enter("o");
        assertThat(room.received("a", "stage"))
                .containsExactly("0 stage {'stage':'wait','age':0}", "0 stage {'stage':'running','age':0}");
        assertThat(room.received("o", "stage")).containsExactly("4000 stage {'stage':'running','age':4}");
        assertThat(room.machine().nextDeadline()).isEqualTo(TestMatch.START + 600_000);
    }

    @Test
    void everyAnnouncementOfTheEndComesBeforeAnyDrop() {
        TestMatch room = new TestMatch(new Scripted(), "'endRepeatCount':2").enter("a", "b");
        room.send("a", FINISH);
        room.advance(1399);
        assertThat(room.machine().ended()).isFalse();
        room.advance(1);
        assertThat(room.received("b"))
                .endsWith(
                        "0 result 'cleared'",
                        "0 stage {'stage':'end','age':0}",
                        "200 result 'cleared'",
                        "200 stage {'stage':'end','age':0}",
                        "1200 drop ended",
                        "1400 drop ended");
        assertThat(room.received("o")).isEmpty();
        assertThat(room.machine().ended()).isTrue();
        assertThat(room.machine().nextDeadline()).isEqualTo(RoomMachine.NEVER);
    }

    @Test
    void aMemberWhoEntersDuringTheEndLearnsTheOutcomeAndIsDropped() {
        TestMatch room = new TestMatch(new Scripted(), "").enter("a", "b");
        room.send("a", FINISH);
        room.advance(500);
        room.enter("o").advance(500);
        assertThat(room.received("o"))
                .containsExactly(
                        "500 view {'total':0}",
                        "500 result 'cleared'",
                        "500 stage {'stage':'end','age':0}",
                        "1000 drop ended");
    }

    @Test
    void aMatchCallsBackOnceAndIsRecordedOnceWithoutEmailAddresses() {
        TestMatch room = new TestMatch(new Scripted(), "'endRepeatCount':3").enter("a", "b");
        room.send("a", ADD);
        room.advance(700);
        room.send("a", FINISH);
        room.advance(5000);
        assertThat(room.chores)
                .containsExactly(new RoomDriver.AskedChore(ChoreKind.CALLBACK, "{\"url\":\"http://127.0.0.1/ready\"}"));
        assertThat(room.records).hasSize(1);
        JsonNode record = room.records.get(0);
        assertThat(record.path("result")).isEqualTo(json("{'scores':{'a':1}}"));
        assertThat(record.path("endedAt").asLong() - record.path("startedAt").asLong())
                .isEqualTo(700);
        assertThat(record
                        + room.replayText()
                        + room.machine().summary()
                        + room.machine().save())
                .doesNotContain("example.com");
    }

    @Test
    void anUndeliveredConnectionIsPrunedOnlyWhenAskedFor() {
        Scripted game = new Scripted() {
            @Override
            public void onUndelivered(State state, Member member, GameContext context) {
                note(state, "undelivered " + member.id(), context);
            }

            @Override
            public void onMemberDisconnected(State state, Member member, GameContext context) {
                note(state, "gone " + member.id() + " " + context.isConnected(member.id()), context);
            }
        };
        TestMatch keeping = new TestMatch(game, "").enter("a", "b");
        TestMatch pruning = new TestMatch(game, "'dropUndeliveredConnections':true").enter("a", "b");
        keeping.undelivered("b");
        pruning.undelivered("b");
        assertThat(keeping.state().notes).containsExactly("0 undelivered b");
        assertThat(pruning.state().notes).containsExactly("0 undelivered b", "0 gone b false");
    }

    @Test
    void aDropFollowsWhatWasSentAndKeepsTheSeat() {
        TestMatch room = new TestMatch(
                        new Scripted() {
                            @Override
                            void onAdd(State state, GameContext context) {
                                context.reply("b", "bye", 1);
                                context.drop("b");
                            }
                        },
                        "")
                .enter("a", "b");
        room.send("a", ADD);
        room.enter("b");
        assertThat(room.received("b"))
                .endsWith("0 bye 1", "0 drop dropped", "0 enter {'memberId':'b'}", "0 view {'total':1}");
    }

    private static void assertRefused(Runnable action, String code) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(Refusal.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
