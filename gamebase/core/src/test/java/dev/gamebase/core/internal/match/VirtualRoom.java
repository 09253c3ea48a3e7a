package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Drives an invited match on a virtual clock. Unless told otherwise, it saves and restores it after every pass. */
final class VirtualRoom implements RoomContext {
    static final long START = 1_800_000_000_000L;

    /** What a member got, as {@code "millis type payload"} with single quotes. */
    private final Map<String, List<String>> received = new HashMap<>();

    private final Map<String, String> lastViews = new HashMap<>();
    private final Set<String> connected = new HashSet<>();
    private final Deque<String> dropped = new ArrayDeque<>();
    final List<String> replay = new ArrayList<>();
    final List<JsonNode> records = new ArrayList<>();
    final List<String> chores = new ArrayList<>();
    final List<String> logs = new ArrayList<>();
    final List<Integer> viewAudiences = new ArrayList<>();
    final Games games;
    RoomMachine machine;
    boolean restoring = true;
    long ticksDropped;
    private long now = START;
    private String entering = "";

    /** Opens a match of the players a and b, and the observer o. */
    VirtualRoom(Game<?, ?> game, String options) {
        games = Games.of(game);
        JsonNode event = json(
                "{'gameId':'g','callbackUrl':'http://127.0.0.1/ready','options':{" + options + "},'members':["
                        + "{'memberId':'a','email':'a@example.com'},{'memberId':'b'},{'memberId':'o','observer':true}]}");
        machine = new InvitedMatchFactory(games)
                .open(
                        MatchStart.parse(event, games::defaults, game.spec().name(), false)
                                .toJson(),
                        this);
    }

    static JsonNode json(String singleQuoted) {
        return Json.read(singleQuoted.replace('\'', '"'));
    }

    VirtualRoom enter(String... memberIds) {
        for (String id : memberIds) {
            entering = id;
            pass(now, () -> machine.enter(new Identity(id, id, null), null));
        }
        return this;
    }

    void disconnect(String memberId) {
        connected.remove(memberId);
        pass(now, () -> machine.disconnect(memberId));
    }

    void send(String memberId, String frame) {
        JsonNode body = json(frame);
        pass(now, () -> machine.message(memberId, body.path("type").asText(), body));
    }

    void sync(String memberId) {
        lastViews.remove(memberId);
        pass(now, () -> machine.sync(memberId));
    }

    void undelivered(String memberId) {
        pass(now, () -> machine.undelivered(memberId));
    }

    /** Lets time pass for a loop that keeps up. */
    void advance(long millis) {
        long until = now + millis;
        while (machine.nextDeadline() <= until) {
            pass(machine.nextDeadline(), () -> {});
        }
        now = until;
    }

    /** Lets time pass in a single late pass. */
    void stall(long millis) {
        pass(now + millis, () -> {});
    }

    List<String> received(String memberId, String... types) {
        return received.getOrDefault(memberId, List.of()).stream()
                .filter(frame -> types.length == 0 || List.of(types).contains(frame.split(" ", 3)[1]))
                .toList();
    }

    Scripted.State state() {
        return (Scripted.State) machine.gameState();
    }

    String reason() {
        return records.isEmpty() ? "none" : records.get(0).path("reason").asText();
    }

    String replayText() {
        return String.join("\n", replay) + "\n";
    }

    private void pass(long horizon, Runnable event) {
        machine.beginPass(horizon);
        fireUntil(horizon);
        now = horizon;
        event.run();
        reportDrops();
        fireUntil(horizon);
        machine.endPass();
        if (restoring) {
            machine = new InvitedMatchFactory(games).restore(Json.read(Json.write(machine.save())), this);
        }
    }

    private void fireUntil(long horizon) {
        while (machine.nextDeadline() <= horizon) {
            now = Math.max(now, machine.nextDeadline());
            machine.fire();
            reportDrops();
        }
    }

    private void reportDrops() {
        while (!dropped.isEmpty()) {
            machine.disconnect(dropped.removeFirst());
        }
    }

    private void deliver(String memberId, String type, String payload) {
        received.computeIfAbsent(memberId, id -> new ArrayList<>())
                .add((now - START) + " " + type + " " + payload.replace('"', '\''));
    }

    @Override
    public String roomId() {
        return "g";
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void seat() {
        connected.add(entering);
        lastViews.remove(entering);
    }

    @Override
    public void unseat(String memberId) {
        connected.remove(memberId);
    }

    @Override
    public boolean isConnected(String memberId) {
        return connected.contains(memberId);
    }

    @Override
    public boolean isReliable(String memberId) {
        return false;
    }

    @Override
    public long lastHeard(String memberId) {
        return now;
    }

    @Override
    public void send(Collection<String> memberIds, OutboundMessage message) {
        memberIds.stream().filter(connected::contains).forEach(id -> deliver(id, message.type(), message.payload()));
    }

    @Override
    public void view(Collection<String> memberIds, OutboundMessage view) {
        viewAudiences.add(memberIds.size());
        send(
                memberIds.stream()
                        .filter(id -> !view.payload().equals(lastViews.put(id, view.payload())))
                        .toList(),
                view);
    }

    @Override
    public void forgetViews() {
        lastViews.clear();
    }

    @Override
    public void drop(String memberId, String reason) {
        deliver(memberId, "drop", reason);
        if (connected.remove(memberId)) {
            dropped.add(memberId);
        }
    }

    @Override
    public String freshSeed() {
        return "5e".repeat(32);
    }

    @Override
    public String assetUrl(String game, String name, long expiresAt, long nonce) {
        return "/assets/" + Objects.hash("secret", name, expiresAt, nonce);
    }

    @Override
    public void replay(String line) {
        replay.add(line);
    }

    @Override
    public void recordMatch(JsonNode record) {
        records.add(record);
    }

    @Override
    public void chore(ChoreKind kind, JsonNode data) {
        chores.add(kind + " " + data.path("url").asText());
    }

    @Override
    public void ticksDropped(long count) {
        ticksDropped += count;
    }

    @Override
    public Logger log() {
        return new Log();
    }

    private final class Log extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1;

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
            logs.add(MessageFormatter.basicArrayFormat(pattern, arguments)
                    + (thrown == null ? "" : ": " + thrown.getMessage()));
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }
    }
}
