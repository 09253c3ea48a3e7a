package dev.gamebase.handlers.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.LoadedGame;
import dev.gamebase.core.internal.match.MatchStart;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import java.util.ArrayList;
import java.util.List;

/** Starts, saves and restores a match of each game in memory, to load what a room needs. No effect is carried out. */
public final class RoomWarmUp {
    private static final RoomId ROOM = RoomId.match("rehearsal");

    private RoomWarmUp() {}

    /** Returns the restored rooms. Hand-written games are left out, since they may do anything. */
    public static List<Room> run(GameCatalog catalog) {
        Room.Environment environment = new Room.Environment(
                catalog, (game, name, expiresAt, nonce) -> "", () -> "0".repeat(64), 5000, () -> {});
        return catalog.games().all().stream()
                .map(rules -> play(rules, environment))
                .toList();
    }

    private static Room play(LoadedGame rules, Room.Environment environment) {
        ObjectNode event = Json.object().put("gameId", ROOM.id());
        ArrayNode members = event.putArray("members");
        List<Pass.Timed> entries = new ArrayList<>();
        for (int i = 0; i < rules.spec().options().minPlayers().orElse(2); i++) {
            String id = "p" + i;
            members.addObject().put("memberId", id);
            entries.add(new Pass.Timed(0, new Event.Enter(id, new Identity(id, id, null), id, null)));
        }
        MatchStart start = MatchStart.parse(
                event, environment.catalog()::defaults, rules.spec().name(), false);
        Room room = Room.open(ROOM, start.toJson(), 0, environment);
        Json.write(room.play(entries, 100).pass());
        return Room.restore(ROOM, room.save(List.of()), environment).room();
    }
}
