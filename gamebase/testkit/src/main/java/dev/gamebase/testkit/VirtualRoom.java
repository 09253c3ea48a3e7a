package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.RoomMachine;
import dev.gamebase.engine.internal.Chore;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.Pass;
import dev.gamebase.engine.internal.Room;
import dev.gamebase.engine.internal.RoomId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of the rooms of a {@link TestQueue}, with what Redis would hold of it. */
final class VirtualRoom {
    private static final int MAX_JOURNAL = 16;

    final RoomId id;

    /** Each member's seats and queued entries. */
    final Map<String, Integer> holds = new HashMap<>();

    private final Room.Environment environment;
    private final Archive archive = new Archive(Map.of());
    private final List<Pass> journal = new ArrayList<>();
    private Room room;
    private String checkpoint = "";

    VirtualRoom(RoomId id, JsonNode start, long now, Room.Environment environment) {
        this.id = id;
        this.environment = environment;
        room = Room.open(id, start, now, environment);
    }

    Effects play(List<Event> events, long now) {
        Room.Played played = room.play(
                events.stream().map(event -> new Pass.Timed(now, event)).toList(), now);
        journal.add(played.pass());
        if (checkpoint.isEmpty() || journal.size() > MAX_JOURNAL) {
            checkpoint = room.save(List.of());
            journal.clear();
        }
        played.effects().changes().holds().forEach((memberId, change) -> holds.merge(memberId, change, Integer::sum));
        archive.collect(played.effects(), List.of());
        return played.effects();
    }

    void recover() {
        room = Room.restore(id, checkpoint, environment).room();
        journal.forEach(room::reapply);
    }

    /** Returns the match that a {@code RECORD_MATCH} chore stores. */
    FinishedMatch record(Chore chore) {
        return archive.take(chore);
    }

    boolean holds(String memberId) {
        return isLive() && holds.getOrDefault(memberId, 0) > 0;
    }

    boolean isLive() {
        return !machine().ended();
    }

    RoomMachine machine() {
        return room.machine();
    }

    List<Chore> chores() {
        return room.chores();
    }

    long nextDeadline() {
        return room.nextDeadline();
    }
}
