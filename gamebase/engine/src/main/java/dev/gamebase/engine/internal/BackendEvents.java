package dev.gamebase.engine.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ChoreKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The chore that tells the application's backend of an ended match or lobby. It follows the chore that stores the
 * record, so a backend that has heard of a match can also read it.
 */
public final class BackendEvents {
    /** Its data is {@code {type, gameId}} for a match, whose record is in the history, and else {@code {type, data}}. */
    public static final ChoreKind KIND = new ChoreKind("EVENT");

    private static final String ANNOUNCE = "announce";

    private BackendEvents() {}

    /**
     * Returns the result of a chore that has stored a record. Whether there is a backend to tell is a setting, and it
     * must reach the room through the journal.
     */
    public static JsonNode recorded(boolean announce) {
        return announce ? Json.object().put(ANNOUNCE, true) : Json.object();
    }

    /** Returns the data of the event that a finished chore leads to, if it leads to one. */
    static Optional<JsonNode> after(Chore chore, @Nullable JsonNode result) {
        if (result == null || !result.path(ANNOUNCE).asBoolean()) {
            return Optional.empty();
        }
        ObjectNode event = Json.object();
        if (chore.kind().equals(ChoreKind.RECORD_MATCH)) {
            event.put("type", "match.ended").set("gameId", chore.data().at("/record/gameId"));
        } else if (chore.kind().equals(ChoreKind.RECORD_LOBBY)) {
            event.put("type", "lobby.ended").set("data", chore.data());
        }
        return event.isEmpty() ? Optional.empty() : Optional.of(event);
    }
}
