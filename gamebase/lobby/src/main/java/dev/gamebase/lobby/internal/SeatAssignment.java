package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who gets a seat, and of which kind. */
final class SeatAssignment {
    private final Lobby lobby;
    private final LobbyState state;
    private final Roster roster;

    SeatAssignment(Lobby lobby) {
        this.lobby = lobby;
        this.state = lobby.state;
        this.roster = lobby.roster;
    }

    void enter(Identity who, @Nullable JsonNode request) {
        Optional<LobbyMember> known = roster.find(who.memberId());
        if (known.isPresent()) {
            reconnect(known.get(), who);
        } else if (request == null) {
            throw new Refusal(ErrorCodes.NOT_IN_LOBBY, "You no longer have a seat in this lobby");
        } else {
            join(who, request);
        }
    }

    void requestPromotion(LobbyMember seat) {
        if (!seat.spectator) {
            throw new Refusal(LobbyErrors.NOT_ALLOWED, "You are a player already");
        }
        lobby.requireBetweenMatches("A spectator can become a player");
        if (!state.settings.allowSpectatorPromotion) {
            throw new Refusal(LobbyErrors.NOT_ALLOWED, "The host does not let spectators become players");
        }
        requirePlayerSeat();
        promote(seat);
        announcePromotion(seat);
    }

    void promote(LobbyMember seat) {
        roster.promote(seat);
        lobby.events.promoted(seat);
    }

    void announcePromotion(LobbyMember seat) {
        lobby.events.announce("SPECTATOR_PROMOTED", LobbyEventSender.about(seat));
        lobby.chat.system(seat.name + " joined as a player");
    }

    boolean takesBots() {
        return lobby.config.game().game().bot().isPresent() && !lobby.party.playsElsewhere();
    }

    void addBot() {
        if (!takesBots()) {
            throw new Refusal(LobbyErrors.NOT_ALLOWED, "The game " + state.game + " has no bot");
        }
        lobby.requireBetweenMatches("A bot can be added");
        requirePlayerSeat();
        int number = 1;
        while (roster.hasName("Bot " + number)) {
            number++;
        }
        // Random, so that no member's id can be the same.
        LobbyMember seat = roster.add("bot-" + lobby.room.freshSeed().substring(0, 12), "Bot " + number);
        seat.bot = true;
        seat.ready = true;
        announceJoin(seat);
    }

    boolean hasPlayerSeat() {
        return roster.playerCount() < state.settings.maxPlayers;
    }

    private void reconnect(LobbyMember seat, Identity who) {
        if (seat.bot) {
            throw new Refusal(LobbyErrors.NOT_ALLOWED, "That member id is a bot's");
        }
        seat.tier = who.tier();
        if (!seat.connected) {
            seat.connected = true;
            seat.evictAt = RoomMachine.NEVER;
            lobby.presence.review();
            lobby.events.changed(seat);
            lobby.events.without(seat, () -> lobby.events.announce("PLAYER_RECONNECTED", LobbyEventSender.about(seat)));
        }
        lobby.room.seat();
        welcome(seat);
    }

    private void join(Identity who, JsonNode request) {
        String type = request.path("type").asText();
        String name = TextCleaner.name(who.name());
        requireWelcome(who.memberId(), name);
        boolean spectator = type.equals("lobby.quickJoin")
                ? admitQuickJoin(request)
                : admit(type.equals("lobby.join") && CommandFields.flag(request, "asSpectator", false));

        LobbyMember seat = roster.add(who.memberId(), name);
        seat.tier = who.tier();
        seat.spectator = spectator;
        seat.playing = !spectator && lobby.matches.isRunning() && takesLatePlayers();
        if (state.hostId == null) {
            state.hostId = seat.id;
        }
        lobby.events.without(seat, () -> announceJoin(seat));
        lobby.room.seat();
        if (type.equals("lobby.create")) {
            lobby.send(seat, "lobby.created", Json.object().put("code", lobby.room.roomId()));
        }
        welcome(seat);
    }

    private void requireWelcome(String memberId, String name) {
        if (!lobby.isLive()) {
            throw LobbyErrors.notFound();
        }
        if (roster.barred().contains(memberId)) {
            throw new Refusal(LobbyErrors.KICKED, "You were kicked from this lobby");
        }
        if (lobby.rules().uniqueNames() && roster.hasName(name)) {
            throw new Refusal(LobbyErrors.USERNAME_TAKEN, "Someone in this lobby is named " + name);
        }
    }

    /** The listing that led here may be out of date. */
    private boolean admitQuickJoin(JsonNode request) {
        if (!state.settings.isPublic || !state.game.equals(request.path("game").asText())) {
            throw new Refusal(ErrorCodes.LOBBY_NOT_FOUND, "The lobby that was found has just changed; try again");
        }
        requirePlayerSeat();
        if (admit(false)) {
            throw inGame();
        }
        return false;
    }

    /** Returns whether a newcomer becomes a spectator, or refuses. */
    private boolean admit(boolean wantsToWatch) {
        if (state.hostId == null) {
            return false;
        }
        boolean inMatch = state.phase == Phase.PLAYING;
        boolean overflowWatches = lobby.rules().overflowWatches();
        if (!overflowWatches && inMatch && !state.settings.allowMidGameJoin) {
            throw inGame();
        }
        if (!wantsToWatch && !overflowWatches) {
            requirePlayerSeat();
            return false;
        }
        if (!wantsToWatch && hasPlayerSeat() && (!inMatch || takesLatePlayers())) {
            return false;
        }
        if (roster.spectatorCount() >= state.settings.maxSpectators) {
            throw new Refusal(LobbyErrors.LOBBY_FULL, "The lobby has no free seat, for a spectator either");
        }
        return true;
    }

    private static Refusal inGame() {
        return new Refusal(LobbyErrors.LOBBY_IN_GAME, "A match is running, and the host lets nobody join it");
    }

    private boolean takesLatePlayers() {
        return state.settings.allowMidGameJoin && lobby.config.game().spec().takesLatePlayers();
    }

    private void requirePlayerSeat() {
        if (!hasPlayerSeat()) {
            throw new Refusal(LobbyErrors.LOBBY_FULL, "All " + state.settings.maxPlayers + " players' seats are taken");
        }
    }

    private void announceJoin(LobbyMember seat) {
        lobby.events.changed(seat);
        lobby.events.announce(seat.spectator ? "SPECTATOR_JOINED" : "PLAYER_JOINED", LobbyEventSender.about(seat));
        lobby.chat.system(seat.name + " joined");
    }

    private void welcome(LobbyMember seat) {
        lobby.lobbyJson.sendState(seat);
        lobby.matches.withMatch(match -> match.enter(seat.asMember()));
    }
}
