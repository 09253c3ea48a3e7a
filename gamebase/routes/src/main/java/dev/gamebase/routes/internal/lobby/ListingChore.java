package dev.gamebase.routes.internal.lobby;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.lobby.internal.Listing;
import dev.gamebase.ports.internal.ChoreHandler;
import dev.gamebase.ports.internal.LobbyDirectory;

/** Writes a lobby's listing to the directory, or removes it. */
public final class ListingChore implements ChoreHandler {
    private final LobbyDirectory directory;

    public ListingChore(LobbyDirectory directory) {
        this.directory = directory;
    }

    @Override
    public void run(RoomId room, JsonNode data) {
        if (!room.lobby()) {
            return;
        }
        if (data.isEmpty()) {
            directory.unlist(room.id());
        } else {
            directory.list(room.id(), Json.convert(data, Listing.class));
        }
    }
}
