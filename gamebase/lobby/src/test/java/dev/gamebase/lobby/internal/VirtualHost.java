package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** A room's surroundings on virtual time, which keep all that a machine does. */
class VirtualHost implements RoomContext {
    static final long START = 1_800_000_000_000L;

    record Chore(ChoreKind kind, String data) {}

    final Map<String, Client> clients = new TreeMap<>();
    final List<Chore> chores = new ArrayList<>();
    final List<JsonNode> matches = new ArrayList<>();
    final Deque<String> dropped = new ArrayDeque<>();
    long now = START;
    String entering = "";
    private int seeds;

    Client client(String memberId) {
        return clients.computeIfAbsent(memberId, id -> new Client());
    }

    List<JsonNode> chores(ChoreKind kind) {
        return chores.stream()
                .filter(chore -> chore.kind() == kind)
                .map(chore -> Json.read(chore.data()))
                .toList();
    }

    @Override
    public String roomId() {
        return "ABC234";
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void seat() {
        Client client = client(entering);
        client.seated = true;
        client.connected = true;
        client.heardAt = now;
    }

    @Override
    public void unseat(String memberId) {
        client(memberId).seated = false;
        client(memberId).connected = false;
    }

    @Override
    public boolean isConnected(String memberId) {
        return clients.containsKey(memberId) && client(memberId).connected;
    }

    @Override
    public boolean isReliable(String memberId) {
        return client(memberId).reliable;
    }

    @Override
    public long lastHeard(String memberId) {
        return isConnected(memberId) && isReliable(memberId) ? now : client(memberId).heardAt;
    }

    @Override
    public void send(Collection<String> memberIds, OutboundMessage message) {
        Client.Frame frame = new Client.Frame(message.type(), message.payload());
        int bytes = message.payload().getBytes(StandardCharsets.UTF_8).length;
        for (String memberId : memberIds) {
            if (isConnected(memberId)) {
                if (bytes > (isReliable(memberId) ? OutboundMessage.MAX_BYTES : OutboundMessage.MAX_PLAIN_BYTES)) {
                    throw new AssertionError(message.type() + " has " + bytes + " bytes");
                }
                client(memberId).frames.add(frame);
            }
        }
    }

    @Override
    public void view(Collection<String> memberIds, OutboundMessage view) {
        send(memberIds, view);
    }

    @Override
    public void forgetViews() {}

    @Override
    public void drop(String memberId, String reason) {
        send(List.of(memberId), OutboundMessage.of("sys.closing", Map.of("reason", reason)));
        client(memberId).connected = false;
        dropped.add(memberId);
    }

    @Override
    public String freshSeed() {
        return "%08x".formatted(++seeds).repeat(8);
    }

    @Override
    public String assetUrl(String game, String name, long expiresAt, long nonce) {
        throw new AssertionError("No game here has assets");
    }

    @Override
    public void replay(String line) {}

    @Override
    public void recordMatch(JsonNode record) {
        matches.add(record);
    }

    @Override
    public void chore(ChoreKind kind, JsonNode data) {
        chores.add(new Chore(kind, data.toString()));
    }

    @Override
    public void ticksDropped(long count) {}

    @Override
    public Logger log() {
        return NOPLogger.NOP_LOGGER;
    }
}
