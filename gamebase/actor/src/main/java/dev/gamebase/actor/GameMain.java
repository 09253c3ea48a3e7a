package dev.gamebase.actor;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import java.util.Optional;

/**
 * A hand-written loop for an invited match. Name the class in {@code META-INF/services/dev.gamebase.actor.GameMain}.
 *
 * <p>It runs on a thread of its own, may block and do I/O, and learns whether each post was accepted. In return its
 * state is on the heap, and it has two guarantees only: it is the room's one writer, and a slow client slows nobody
 * else. When its actor dies or nears the Lambda's deadline, the match ends with {@link GameEndReason#ERROR} and does
 * not start again. It has no replay and no lobby. A {@link Game} has all of these.
 */
public interface GameMain {
    /** Returns the name that a start event asks for. */
    String name();

    /** Returns the schedule that {@link Stages} follows, which a start event may override. */
    default MatchOptions options() {
        return MatchOptions.defaults();
    }

    /** Returns the oldest version of the front end that may enter, as {@link GameSpec#withOldestClient} describes. */
    default Optional<String> oldestClient() {
        return Optional.empty();
    }

    /**
     * Runs one match. When it returns, the match is recorded and the remaining connections are dropped. An exception
     * ends the match with {@link GameEndReason#ERROR}.
     *
     * @throws InterruptedException when the actor has lost the room; let it pass
     */
    GameEndReason run(MatchSession session) throws InterruptedException;
}
