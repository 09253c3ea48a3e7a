package dev.gamebase.ports.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finished matches and ended lobbies. A repeated put changes nothing. Methods throw {@link Unavailable}. */
public interface History {
    /** A member's matches, newest first. */
    record Page(List<JsonNode> matches, @Nullable String nextCursor) {}

    /**
     * Stores a match. A reader that finds the record finds the whole replay.
     *
     * @param record {@code {gameId, game, reason, members: [{memberId, name, observer, bot}], result, startedAt,
     *     endedAt}}
     * @param replay the replay file of up to 16 MB, or null when there is none
     */
    void putMatch(JsonNode record, @Nullable String replay);

    /** Stores an ended lobby, which its {@code code} and {@code createdAt} identify. */
    void putLobby(JsonNode record);

    Optional<JsonNode> match(String gameId);

    Optional<String> replay(String gameId);

    /** Returns a page, or throws {@link IllegalArgumentException} for a cursor that no page gave. */
    Page matchesOf(String memberId, @Nullable String cursor, int limit);

    /** Returns the newest ended lobby with this code. */
    Optional<JsonNode> lobby(String code);
}
