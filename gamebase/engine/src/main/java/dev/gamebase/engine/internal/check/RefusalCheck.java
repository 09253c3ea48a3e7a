package dev.gamebase.engine.internal.check;

import dev.gamebase.engine.internal.Room;
import java.util.Optional;

/** Finds a move that changed the state and then threw a refusal. Refusals are common, so a room does not undo that. */
final class RefusalCheck {
    private RefusalCheck() {}

    static Optional<String> of(Room room) {
        Object state = room.machine().gameState();
        if (state == null) {
            return Optional.empty();
        }
        return difference(state, room, false)
                // If the state differs even when the moves are made again, the refusal is not to blame.
                .filter(unused -> difference(state, room, true).isEmpty())
                .map(difference ->
                        "processMessage changed the state " + state.getClass().getName()
                                + " and then threw a Refusal: with that move and without it, " + difference
                                + ". Check a move first, and change the state only when it is allowed");
    }

    private static Optional<String> difference(Object state, Room room, boolean askGame) {
        return room.stateAfterRefusedMoves(askGame).flatMap(other -> StateDiff.betweenRuns(state, other));
    }
}
