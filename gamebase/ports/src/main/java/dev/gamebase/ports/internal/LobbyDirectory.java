package dev.gamebase.ports.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.lobby.internal.Listing;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What spans lobbies: where each member was last sent, and the public listing. Both are hints, and the room is the
 * truth. Methods throw {@link Unavailable}.
 */
public interface LobbyDirectory {
    /**
     * The lobby that a member was last sent to.
     *
     * @param claim what the route that wrote the pointer knows it by
     * @param busy whether that route may still be on its way to the room
     */
    record Pointer(String code, String claim, boolean busy) {}

    /** A place in the listing's order, which is by most players and then by code. */
    record Position(int players, String code) {}

    /**
     * A seat that is kept for a quick join, for some seconds.
     *
     * @param unopened whether the lobby has yet to be listed, so that its room may not exist
     */
    record Reservation(String code, boolean unopened) {}

    /** Returns the member's pointer, and keeps it for another day. */
    Optional<Pointer> pointer(String memberId);

    /**
     * Writes a pointer, which is busy for some seconds or until {@link #settle}. Safe to repeat.
     *
     * @param expected the claim of the pointer to replace, or null if there must be none
     * @return false if the member's pointer is another
     */
    boolean point(String memberId, @Nullable String expected, String claim, String code);

    /** Ends the busy time of the pointer with this claim. */
    void settle(String memberId, String claim);

    void list(String code, Listing listing);

    void unlist(String code);

    /** Returns the {@link Listing#shown} of the lobbies after a position, of one game or of all. */
    List<JsonNode> browse(@Nullable String game, @Nullable Position after, int limit);

    /**
     * Reserves a seat in the fullest lobby of the game that would take the member. If there is none, it does so in a
     * new one with the given code and seats, which later quick joins share.
     *
     * @param tried the codes of lobbies to pass over
     */
    Reservation reserve(String game, Identity who, List<String> tried, String freshCode, int seats);
}
