package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.Comparator;
import java.util.Optional;

/** Disconnection, grace, and every way of losing a seat, with the host's succession. */
final class Presence implements DeadlineSource {
    private final Lobby lobby;
    private final LobbyState state;
    /** The earliest end of a grace. It is asked for before every tick, so it is not searched for each time. */
    private long nextEviction;

    Presence(Lobby lobby) {
        this.lobby = lobby;
        this.state = lobby.state;
        review();
    }

    void disconnect(LobbyMember seat) {
        lobby.expiry.noteHeartbeats(seat);
        seat.connected = false;
        long grace = graceMillis();
        if (grace == 0) {
            depart(seat, "disconnected");
            return;
        }
        seat.evictAt = lobby.now() + grace;
        review();
        lobby.events.changed(seat);
        lobby.events.announce("PLAYER_DISCONNECTED", LobbyEventSender.about(seat));
        lobby.matches.withMatch(match -> match.disconnect(seat.id));
    }

    void leave(LobbyMember seat) {
        lobby.send(seat, "lobby.left", Json.object().put("code", lobby.room.roomId()));
        depart(seat, "left");
    }

    void kick(LobbyMember seat, String reason, String line) {
        if (!seat.bot) {
            lobby.send(seat, "lobby.kicked", Json.object().put("reason", reason));
            if (!lobby.rules().kickedMayReturn()) {
                lobby.roster.bar(seat.id);
            }
        }
        evict(seat, "PLAYER_KICKED", LobbyEventSender.about(seat), line);
    }

    void postpone(long millis) {
        lobby.roster.all().filter(seat -> !seat.connected).forEach(seat -> seat.evictAt += millis);
        review();
    }

    /** Called whenever a grace begins or ends. */
    void review() {
        nextEviction = lobby.roster.all().mapToLong(seat -> seat.evictAt).min().orElse(RoomMachine.NEVER);
    }

    @Override
    public long deadline() {
        return nextEviction;
    }

    @Override
    public void fire() {
        lobby.roster
                .all()
                .min(Comparator.comparingLong(seat -> seat.evictAt))
                .ifPresent(seat -> depart(seat, "disconnected"));
    }

    private long graceMillis() {
        if (state.phase == Phase.WAITING && !lobby.rules().graceWhileWaiting()) {
            return 0;
        }
        int seconds = state.deployment.graceSeconds();
        return seconds < 0 ? lobby.rules().grace().toMillis() : seconds * 1000L;
    }

    private void depart(LobbyMember seat, String reason) {
        String event = seat.spectator ? "SPECTATOR_LEFT" : "PLAYER_LEFT";
        evict(seat, event, LobbyEventSender.about(seat).put("reason", reason), seat.name + " left");
    }

    private void evict(LobbyMember seat, String event, ObjectNode fields, String line) {
        lobby.roster.remove(seat);
        review();
        lobby.events.removed(seat);
        lobby.expiry.noteActivity();
        if (!seat.bot) {
            lobby.room.unseat(seat.id);
        }

        // The successor is in the same patch, so that no client ever holds a state without a host.
        Optional<LobbyMember> heir = lobby.isHost(seat) ? lobby.roster.successor() : Optional.empty();
        Optional<LobbyMember> promoted = heir.filter(next -> next.spectator);
        promoted.ifPresent(lobby.admission::promote);
        if (lobby.isHost(seat)) {
            state.hostId = null;
        }
        heir.ifPresent(lobby.controls::crown);

        lobby.events.announce(event, fields);
        lobby.chat.system(line);
        promoted.ifPresent(lobby.admission::announcePromotion);
        heir.ifPresent(lobby.controls::announceHost);
        lobby.matches.withMatch(match -> match.leave(seat.id));
        if (state.hostId == null) {
            lobby.ending.end(LobbyEndReason.EMPTY, null);
        }
    }
}
