package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Games;
import dev.gamebase.core.internal.room.MachineFactory;
import dev.gamebase.core.internal.room.RoomContext;
import dev.gamebase.core.internal.room.RoomMachine;

/** Makes lobbies from a {@link LobbyStart}. */
public final class LobbyFactory implements MachineFactory {
    private final Games games;

    public LobbyFactory(Games games) {
        this.games = games;
    }

    @Override
    public RoomMachine open(JsonNode json, RoomContext room) {
        LobbyStart start = LobbyStart.fromJson(json);
        LobbyGameConfig config =
                LobbyGameConfig.find(games, start.game(), start.preset()).arranged(start.arrangement());
        LobbyState state = new LobbyState();
        state.deployment = start.deployment();
        state.game = start.game();
        state.preset = start.preset();
        state.createdAt = room.now();
        state.lastActivityAt = room.now();
        state.settings = LobbySettings.initial(config, start.settings(), start.tier(), room.now());
        if (start.arrangement() != null) {
            ArrangedMatch.prepare(state, start.arrangement(), room.now());
        }
        Lobby lobby = new Lobby(games, room, state);
        lobby.expiry.planWarning();
        return new LobbyMachine(lobby);
    }

    @Override
    public RoomMachine restore(JsonNode saved, RoomContext room) {
        LobbyStart.requireFormat(saved);
        Lobby lobby = new Lobby(games, room, Json.convert(saved.path("lobby"), LobbyState.class));
        if (saved.has("match")) {
            lobby.matches.restore(saved.path("match"));
        }
        return new LobbyMachine(lobby);
    }
}
