package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.match.LoadedGame;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.Frames;
import dev.gamebase.lobby.internal.CommandFields;
import dev.gamebase.lobby.internal.LobbyCode;
import dev.gamebase.lobby.internal.LobbyErrors;
import dev.gamebase.lobby.internal.LobbyStart;
import dev.gamebase.lobby.internal.QueueProtocol;
import dev.gamebase.lobby.internal.QueueRequest;
import java.util.Optional;
import java.util.Random;

/** Stands in for the routes of a {@link TestQueue}: finds the room for a message that comes before a seat. */
final class VirtualRoutes implements PlayerRoutes {
    private final VirtualRooms rooms;
    private final Random codes = new Random(0);

    VirtualRoutes(VirtualRooms rooms) {
        this.rooms = rooms;
    }

    @Override
    public void connect(Members.Client client) {
        rooms.openConnection(client);
        rooms.roomOf(client.memberId).ifPresent(room -> rooms.enter(room.id.id(), client, null));
        rooms.doChores();
    }

    @Override
    public void apply(Members.Client client, Event event) {
        Optional<VirtualRoom> room = rooms.roomOf(client.memberId);
        if (event instanceof Event.Input input) {
            try {
                route(client, room, input);
            } catch (Refusal refusal) {
                OutboundMessage error = Frames.error(refusal, input.type(), 0, 0);
                client.frames.add(new Frame(error.type(), error.payload(), rooms.now(), 0));
            }
        } else {
            room.ifPresent(found -> rooms.play(found, event));
        }
        rooms.doChores();
    }

    @Override
    public LoadedGame loadedGame() {
        return rooms.games.all().get(0);
    }

    private void route(Members.Client client, Optional<VirtualRoom> room, Event.Input input) {
        boolean asksForLobby =
                input.type().equals("lobby.create") || input.type().equals("lobby.join");
        if (room.isPresent() && asksForLobby) {
            throw room.get().id.isQueue()
                    ? LobbyErrors.alreadyQueued()
                    : new Refusal(
                            ErrorCodes.ALREADY_IN_LOBBY,
                            "You are in the lobby " + room.get().id.id() + "; leave it first");
        }
        if (room.isPresent()) {
            rooms.play(room.get(), input);
            return;
        }
        JsonNode body = input.body();
        QueueProtocol.Destination to = switch (input.type()) {
            case QueueProtocol.QUEUE -> QueueProtocol.toQueue(QueueRequest.parse(body, rooms.games, 1), null);
            case "lobby.create" -> new QueueProtocol.Destination(create(client, body), body);
            case "lobby.join" ->
                new QueueProtocol.Destination(
                        LobbyCode.parse(CommandFields.text(body, "code")).orElseThrow(LobbyErrors::notFound), body);
            default -> throw Frames.notInLobby();
        };
        if (!rooms.enter(to.room(), client, to.request())) {
            throw LobbyErrors.notFound();
        }
    }

    private String create(Members.Client client, JsonNode body) {
        Identity who = new Identity(client.memberId, client.memberId, null);
        JsonNode start =
                LobbyStart.parse(body, who, rooms.games, rooms.deployment()).toJson();
        String code = LobbyCode.fresh(codes);
        return rooms.create(code, start) ? code : create(client, body);
    }
}
