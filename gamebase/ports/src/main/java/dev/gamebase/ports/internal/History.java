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
     * @param replay a short replay file, or null when there is none
     */
    void putMatch(JsonNode record, @Nullable String replay);

    /** Stores a part of a long replay while its match is being played. It replaces a part of the same name. */
    void putReplayPart(String name, String text);

    /** Returns the size of a stored part in UTF-8. */
    Optional<Integer> replayPartBytes(String name);

    /** Does what {@link #putMatch} does, for a replay whose parts have been stored. */
    void putLongMatch(JsonNode record, List<StoredReplay.Part> parts);

    /** Stores an ended lobby, which its {@code code} and {@code createdAt} identify. */
    void putLobby(JsonNode record);

    Optional<JsonNode> match(String gameId);

    Optional<StoredReplay> storedReplay(String gameId);

    /** Returns a whole replay, which may have hundreds of megabytes. */
    default Optional<String> replay(String gameId) {
        return storedReplay(gameId).map(StoredReplay::text);
    }

    /** Returns a page, or throws {@link IllegalArgumentException} for a cursor that no page gave. */
    Page matchesOf(String memberId, @Nullable String cursor, int limit);

    /** Returns the newest ended lobby with this code. */
    Optional<JsonNode> lobby(String code);
}
