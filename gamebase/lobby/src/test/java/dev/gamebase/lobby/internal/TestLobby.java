package dev.gamebase.lobby.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.Arrays;

/** Drives one lobby as the engine would. JSON is written with single quotes, and a member's name is its id. */
final class TestLobby extends VirtualHost {
    static final LobbyStart.Deployment DEFAULTS = new LobbyStart.Deployment(-1, 20, 120, false);
    static final LobbyStart.Deployment UNLIMITED = new LobbyStart.Deployment(-1, 10_000, 10_000, false);
    static final LobbyStart.Deployment WITH_BACKEND = new LobbyStart.Deployment(-1, 20, 120, true);
    static final long SECOND = 1000;
    static final long MINUTE = 60 * SECOND;
    static final long HOUR = 60 * MINUTE;

    RoomMachine machine;

    /** Opens a lobby that nobody has entered yet. */
    TestLobby(String create, Identity creator, LobbyStart.Deployment deployment) {
        JsonNode start =
                LobbyStart.parse(json(create), creator, Tally.GAMES, deployment).toJson();
        machine = new LobbyFactory(Tally.GAMES).open(Json.read(start.toString()), this);
    }

    /** Returns a lobby of the game tally that the first member created and the others joined. */
    static TestLobby of(String preset, String settings, String... members) {
        return create("{'game':'tally','preset':'" + preset + "','settings':" + settings + "}", DEFAULTS, members);
    }

    static TestLobby create(String create, LobbyStart.Deployment deployment, String... members) {
        TestLobby lobby = new TestLobby(create, person(members[0]), deployment);
        lobby.enter(person(members[0]), "{'type':'lobby.create'}");
        Arrays.stream(members).skip(1).forEach(lobby::join);
        return lobby;
    }

    static Identity person(String id) {
        return new Identity(id, id, id.startsWith("supporter") ? "supporter" : null);
    }

    static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'));
    }

    Client enter(Identity who, String request) {
        entering = who.memberId();
        pass(() -> machine.enter(who, request == null ? null : json(request)));
        return client(who.memberId());
    }

    Client join(String id) {
        return enter(person(id), "{'type':'lobby.join'}");
    }

    Client watch(String id) {
        return enter(person(id), "{'type':'lobby.join','asSpectator':true}");
    }

    Client reconnect(String id) {
        return enter(person(id), null);
    }

    void disconnect(String id) {
        client(id).connected = false;
        pass(() -> machine.disconnect(id));
    }

    void send(String id, String type) {
        send(id, type, "{}");
    }

    void send(String id, String type, String fields) {
        send(id, type, json(fields));
    }

    void send(String id, String type, JsonNode fields) {
        client(id).heardAt = now;
        pass(() -> machine.message(id, type, ((ObjectNode) fields).put("type", type)));
    }

    void chat(String id, String text) {
        send(id, "lobby.chat", Json.object().put("text", text));
    }

    void configure(String id, String settings) {
        send(id, "lobby.updateSettings", "{'settings':" + settings + "}");
    }

    void service(String command, String body) {
        pass(() -> machine.service(command, json(body)));
    }

    /** Starts a match and waits out the countdown. */
    TestLobby play(String manager) {
        send(manager, "lobby.start");
        advance(3 * SECOND);
        return this;
    }

    void advance(long millis) {
        long until = now + millis;
        while (machine.nextDeadline() <= until) {
            now = Math.max(now, machine.nextDeadline());
            pass(machine::fire);
        }
        now = until;
    }

    void restore() {
        machine = new LobbyFactory(Tally.GAMES).restore(Json.read(machine.save().toString()), this);
    }

    /** Returns the text at a JSON pointer into what the backend reads. */
    String at(String pointer) {
        return machine.summary().at(pointer).asText();
    }

    /** Checks that the action is refused with the code, and that it changes and sends nothing. */
    void refuses(String code, Runnable action) {
        String before = fingerprint();
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
        assertThat(fingerprint()).isEqualTo(before);
    }

    void refuses(String code, String id, String type, String fields) {
        refuses(code, () -> send(id, type, fields));
    }

    String fingerprint() {
        return machine.save().path("lobby") + " " + chores.size() + " "
                + clients.values().stream()
                        .mapToInt(client -> client.frames.size())
                        .sum();
    }

    void pass(Runnable event) {
        machine.beginPass(now);
        event.run();
        while (!dropped.isEmpty()) {
            machine.disconnect(dropped.remove());
        }
        machine.endPass();
    }
}
