package dev.gamebase.actor;

import dev.gamebase.core.GameResult;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a {@link GameMain} is given. Gamebase implements this interface and may add to it. */
public interface MatchSession {
    /** Returns the id from the start event. */
    String gameId();

    /** Returns the invited players and observers. */
    List<Member> members();

    /** Returns the e-mail address that the start event gave for a member. */
    Optional<String> email(String memberId);

    /** Returns the game's options with the start event's overrides. */
    MatchOptions options();

    /** Returns the room's time. It never goes back. */
    Instant now();

    /**
     * Returns what has happened since the last call, in order, and waits up to {@code maxWait} if nothing has. While
     * 4,096 events wait here, further messages are refused.
     */
    List<Inbound> pollMessages(Duration maxWait) throws InterruptedException;

    /** Returns the network through which the game sends to its members. */
    Network network();

    /** Sets the outcome that is recorded with the match. */
    void setResult(GameResult result);
}
