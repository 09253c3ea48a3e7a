package dev.gamebase.redis.internal;

import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.DueRooms;
import java.util.ArrayList;
import java.util.List;

/** One sorted set of rooms by time. */
final class RedisDueRooms implements DueRooms {
    private final RedisConnection link;
    private final RoomScripts scripts;
    private final String key;

    RedisDueRooms(RedisConnection link, RoomScripts scripts) {
        this.link = link;
        this.scripts = scripts;
        this.key = link.key("due", "rooms");
    }

    @Override
    public Due set(RoomId room, long delayMillis) {
        return new Due(
                room, run("due-set", room.key(), Long.toString(delayMillis)).number());
    }

    @Override
    public void move(Due due, long at) {
        run("due-move", due.room().key(), Long.toString(due.at()), Long.toString(at));
    }

    @Override
    public List<Due> overdue(int limit) {
        List<Due> rooms = new ArrayList<>();
        for (ScriptReply row = run("due-page", Integer.toString(limit)); row.hasNext(); ) {
            rooms.add(new Due(RoomId.parse(row.text()), row.number()));
        }
        return rooms;
    }

    @Override
    public List<RoomId> all(int limit) {
        return link.call(redis -> redis.zrange(key, 0, limit - 1)).stream()
                .map(RoomId::parse)
                .toList();
    }

    private ScriptReply run(String name, String... args) {
        return new ScriptReply(link.run(scripts.script("due", name), List.of(key), List.of(args)));
    }
}
