package oldgame;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gamebase.testkit.TestKit;
import dev.gamebase.testkit.TestRoom;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OldGameTest {
    @Test
    void theRightGuessWinsEvenAfterACrash() {
        var room = TestKit.match(new OldGame(), "ann", "bob").start();
        int secret = room.state().secret;

        room.crash().player("ann").send(new OldGame.Guess(secret));

        assertEquals("ann", room.player("bob").view(OldGame.View.class).winner());
        assertEquals(Map.of("ann", 1L), room.playToEnd().scores());
    }

    @Test
    void aGuessOutsideTheRangeIsRefused() {
        var room = TestKit.match(new OldGame(), "ann").start();

        room.player("ann").send(new OldGame.Guess(0));

        assertEquals(List.of("OUT_OF_RANGE"), room.player("ann").errors());
    }

    @Test
    void aMatchCanBeRestoredAtEveryStep() {
        TestKit.assertDeterministic(TestKit.match(new OldGame()).bots(2), TestRoom::playToEnd);
    }
}
