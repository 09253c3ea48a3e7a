package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.OutboundMessage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the members of each change. An event's patch holds the top-level fields that differ from the last event's,
 * which are found here, and the members and lists that the concerns name as they change them.
 */
final class LobbyEventSender {
    private final Lobby lobby;
    private final Set<LobbyMember> changed = new LinkedHashSet<>();
    private ObjectNode announced;
    private ObjectNode patch = Json.object();
    private @Nullable LobbyMember promoted;
    private @Nullable LobbyMember arriving;
    private boolean anySinceSettled;

    LobbyEventSender(Lobby lobby) {
        this.lobby = lobby;
        this.announced = lobby.lobbyJson.header();
    }

    void changed(LobbyMember seat) {
        changed.add(seat);
    }

    void promoted(LobbyMember seat) {
        changed(seat);
        promoted = seat;
    }

    void removed(LobbyMember seat) {
        changed.remove(seat);
        patch.withArrayProperty("removed").add(seat.id);
    }

    void nobodyReady() {
        patch.withObjectProperty("all").put("isReady", false);
    }

    void resultsChanged() {
        patch.withObjectProperty("set").setAll(lobby.lobbyJson.results());
    }

    void chatAdded(JsonNode line) {
        patch.set("chat", line);
    }

    /** Makes announcements to everyone but a member who is about to get the whole state. */
    void without(LobbyMember seat, Runnable announcements) {
        arriving = seat;
        announcements.run();
        arriving = null;
    }

    static ObjectNode about(LobbyMember seat) {
        return Json.object().put("memberId", seat.id).put("name", seat.name);
    }

    void announce(String event, ObjectNode fields) {
        ObjectNode payload = Json.object().put("event", event);
        payload.setAll(fields);
        ObjectNode sent = takePatch();
        payload.set("patch", sent);
        LobbyMember apart = promoted;
        promoted = null;
        List<String> audience = lobby.roster
                .people()
                .filter(seat -> seat.connected && !seat.equals(arriving) && !seat.equals(apart))
                .map(seat -> seat.id)
                .toList();
        lobby.room.send(audience, OutboundMessage.of("lobby.event", payload));
        if (apart != null) {
            sent.withObjectProperty("set").put("myRole", "player");
            lobby.send(apart, "lobby.event", payload);
        }
        anySinceSettled = true;
    }

    boolean anySinceSettled() {
        return anySinceSettled;
    }

    void settled() {
        anySinceSettled = false;
    }

    private ObjectNode takePatch() {
        ObjectNode taken = patch;
        ObjectNode header = lobby.lobbyJson.header();
        for (Map.Entry<String, JsonNode> field : header.properties()) {
            // As text, because a restore can turn a long into an int, which nodes take for a difference.
            JsonNode before = announced.path(field.getKey());
            if (!field.getValue().equals(before) && !field.getValue().toString().equals(before.toString())) {
                taken.withObjectProperty("set").set(field.getKey(), field.getValue());
            }
        }
        for (LobbyMember seat : changed) {
            taken.withArrayProperty(seat.spectator ? "spectators" : "players").add(lobby.lobbyJson.member(seat));
        }
        announced = header;
        changed.clear();
        patch = Json.object();
        return taken;
    }
}
