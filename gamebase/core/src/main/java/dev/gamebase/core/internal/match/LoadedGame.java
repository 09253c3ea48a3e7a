package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.RoomContext;

/** A game whose types have been checked, without its type parameters. */
public interface LoadedGame {
    Game<?, ?> game();

    GameSpec<?, ?> spec();

    /**
     * Returns the game's own settings: its defaults, overridden by the fields of {@code given} that it knows. An empty
     * object for a game without settings.
     *
     * @throws Refusal {@code INVALID_PAYLOAD} for a wrong type or a value that the game refuses
     */
    ObjectNode settings(JsonNode given);

    /** Starts a match at {@link RoomContext#now}. */
    Match start(Match.Setup setup, RoomContext room);

    /** Continues from {@link Match#save}, migrating the state if need be, or throws with the reason why it cannot. */
    Match restore(JsonNode saved, RoomContext room);

    /** Returns the frame {@code {type, ...fields}} that a client sends for one of the game's messages. */
    ObjectNode encode(Object message);

    /** Describes the messages, for a form: {@code [{type, fields: [{name, kind, required, values?}]}]}. */
    JsonNode describeMessages();
}
