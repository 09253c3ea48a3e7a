package dev.gamebase.lobby;

import dev.gamebase.core.Member;
import java.util.List;

/** Who would play if a lobby's match started now. Gamebase implements this interface and may add to it. */
public interface Lineup {
    /** Returns the players, bots included. */
    List<Member> players();

    /** Returns the member ids of each team, with undecided players where they would be put. */
    List<List<String>> teams();

    /** Returns whether the player has sent a choice, as opposed to having the default. */
    boolean hasChosen(String memberId);

    /** Returns what a player chose, of the type given to {@code GameSpec.withChoice}, or else that default. */
    <T> T choice(String memberId, Class<T> type);

    /** Returns the game's own settings, of the type given to {@code GameSpec.withSettings}. */
    <T> T settings(Class<T> type);
}
