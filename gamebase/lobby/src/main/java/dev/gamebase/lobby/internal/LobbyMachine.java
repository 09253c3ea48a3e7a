package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Match;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands each of a room's events to the concern that it belongs to, and then lets the consequences follow. */
final class LobbyMachine implements RoomMachine {
    private final Lobby lobby;
    private final CommandHandler commands;
    /** Of two things that are due at once, the earlier in this list comes first. */
    private final List<DeadlineSource> timed;

    LobbyMachine(Lobby lobby) {
        this.lobby = lobby;
        this.commands = new CommandHandler(lobby);
        this.timed = List.of(
                lobby.ending, lobby.expiry, lobby.presence, lobby.matches, lobby.party, lobby.readyUp, lobby.listing);
    }

    @Override
    public void beginPass(long horizon) {
        lobby.matches.beginPass(horizon);
    }

    @Override
    public void enter(Identity who, @Nullable JsonNode request) {
        requireOpen();
        lobby.admission.enter(who, request);
        lobby.expiry.noteActivity();
        settle();
    }

    @Override
    public void disconnect(String memberId) {
        connected(memberId).ifPresent(seat -> {
            lobby.presence.disconnect(seat);
            settle();
        });
    }

    @Override
    public void undelivered(String memberId) {
        connected(memberId).ifPresent(seat -> lobby.room.drop(seat.id, Expiry.SILENT));
    }

    @Override
    public void message(String memberId, String type, JsonNode body) {
        LobbyMember from = connected(memberId)
                .orElseThrow(() -> new Refusal(ErrorCodes.NOT_IN_LOBBY, "You are not in this lobby"));
        if (type.startsWith("lobby.")) {
            commands.run(from, type, body);
        } else {
            lobby.matches.message(from, type, body);
        }
        lobby.expiry.noteActivity();
        settle();
    }

    @Override
    public void sync(String memberId) {
        connected(memberId).ifPresent(seat -> {
            lobby.lobbyJson.sendState(seat);
            lobby.matches.withMatch(match -> match.sync(memberId));
            settle();
        });
    }

    @Override
    public JsonNode service(String command, JsonNode body) {
        requireOpen();
        switch (command) {
            case ServiceCommands.PING -> {
                return Json.object();
            }
            case ServiceCommands.READ -> {
                return summary();
            }
            case ServiceCommands.SEARCH -> lobby.party.answerSearch(body);
            case ServiceCommands.END -> lobby.ending.endByBackend(body);
            default -> throw CommandFields.invalid("A lobby has no service command " + command);
        }
        settle();
        return summary();
    }

    @Override
    public void outage(long millis) {
        if (!ended()) {
            lobby.presence.postpone(millis);
            lobby.expiry.postpone(millis);
        }
    }

    @Override
    public void abort() {
        if (!ended()) {
            lobby.ending.abort();
            lobby.listing.update();
        }
    }

    @Override
    public long nextDeadline() {
        return ended()
                ? NEVER
                : timed.stream().mapToLong(DeadlineSource::deadline).min().orElse(NEVER);
    }

    @Override
    public void fire() {
        long due = nextDeadline();
        if (due != NEVER) {
            timed.stream()
                    .filter(concern -> concern.deadline() == due)
                    .findFirst()
                    .ifPresent(DeadlineSource::fire);
            settle();
        }
    }

    @Override
    public void endPass() {
        lobby.matches.withMatch(Match::endPass);
        settle();
    }

    @Override
    public boolean ended() {
        return lobby.state.phase == Phase.DISBANDED;
    }

    @Override
    public JsonNode save() {
        ObjectNode saved = Json.object().put("format", LobbyState.FORMAT).set("lobby", Json.tree(lobby.state));
        lobby.matches.withMatch(match -> saved.set("match", match.save()));
        return saved;
    }

    @Override
    public JsonNode summary() {
        return lobby.isLive() ? lobby.lobbyJson.summary() : lobby.state.record.deepCopy();
    }

    @Override
    public @Nullable Object gameState() {
        return lobby.matches.gameState();
    }

    /** Applies the rules that depend on how things stand, whichever event made them so. */
    private void settle() {
        lobby.matches.concludeIfOver();
        // Ticks and game messages change nothing of the lobby, and should not pay for its rules.
        if (!lobby.events.anySinceSettled()) {
            return;
        }
        lobby.matches.requireEnoughPlayers();
        lobby.expiry.review();
        lobby.readyUp.review();
        lobby.listing.update();
        lobby.events.settled();
    }

    private Optional<LobbyMember> connected(String memberId) {
        return ended() ? Optional.empty() : lobby.roster.find(memberId).filter(seat -> seat.connected && !seat.bot);
    }

    private void requireOpen() {
        if (ended()) {
            throw LobbyErrors.notFound();
        }
    }
}
