package dev.gamebase.redis.internal;

import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Inboxes;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The routes' side of a room's keys. */
final class RedisInboxes implements Inboxes {
    private final RedisConnection link;
    private final RoomScripts scripts;
    private final int inboxLength;
    private final int inputsPerSecond;

    RedisInboxes(RedisConnection link, RoomScripts scripts, Settings settings) {
        this.link = link;
        this.scripts = scripts;
        this.inboxLength = settings.number(Setting.INBOX_LENGTH);
        this.inputsPerSecond = settings.number(Setting.INPUTS_PER_SECOND);
    }

    @Override
    public boolean create(RoomId room, String start, List<String> members, long dueInMillis) {
        List<Object> args = new ArrayList<>(List.of(UUID.randomUUID(), start, dueInMillis));
        args.addAll(members);
        return scripts.run("create", room, List.of("members"), args).number() == 1;
    }

    @Override
    public CompletableFuture<Reply> enqueue(
            RoomId room, Admission admission, String memberId, String connectionId, List<String> events, boolean once) {
        List<Object> args = new ArrayList<>(List.of(admission, memberId, connectionId, inboxLength, inputsPerSecond));
        args.addAll(events);
        List<String> keys = once
                ? List.of("members", "connections", "rates", "call:" + UUID.randomUUID())
                : List.of("members", "connections", "rates");
        return scripts.start("enqueue", room, keys, args).thenApply(RedisInboxes::reply);
    }

    @Override
    public CompletableFuture<Reply> heartbeat(RoomId room, String connectionId) {
        return scripts.start("heartbeat", room, List.of("connections", "rates"), List.of(connectionId, inboxLength))
                .thenApply(RedisInboxes::reply);
    }

    @Override
    public Reply probe(RoomId room) {
        return reply(scripts.run("probe", room, List.of(), List.of()));
    }

    @Override
    public boolean holds(RoomId room, String memberId) {
        return link.call(redis -> redis.hexists(scripts.key(room, "members"), memberId));
    }

    @Override
    public Optional<Status> status(RoomId room) {
        ScriptReply row = scripts.run("status", room, List.of(), List.of());
        if (!row.hasNext()) {
            return Optional.empty();
        }
        boolean running = row.number() == 1;
        long epoch = row.number();
        boolean live = row.number() == 1;
        String summary = row.text();
        return Optional.of(new Status(running, epoch, live, summary.isEmpty() ? null : summary));
    }

    @Override
    public Optional<String> answer(RoomId room, String id) {
        return Optional.ofNullable(link.call(redis -> redis.get(scripts.key(room, "answer:" + id))));
    }

    private static Reply reply(ScriptReply row) {
        Verdict verdict = Verdict.valueOf(row.text());
        int accepted = (int) row.number();
        long retryAfter = row.number();
        boolean mustWake = row.number() == 1;
        String version = row.text();
        return new Reply(verdict, accepted, retryAfter, mustWake ? version : null, row.number(), row.number());
    }
}
