package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.lobby.HostPower;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the permission and the rate limit of a member's {@code lobby.} command, and then runs it. */
final class CommandHandler {
    private static final String CHAT = "lobby.chat";
    private static final String LEAVE = "lobby.leave";
    private static final Set<String> AFTER_THE_END = Set.of(CHAT, "lobby.chatHistory", "lobby.page");

    private final Lobby lobby;

    CommandHandler(Lobby lobby) {
        this.lobby = lobby;
    }

    void run(LobbyMember from, String type, JsonNode body) {
        if (type.equals(LEAVE)) {
            lobby.presence.leave(from);
            return;
        }
        if (type.equals(QueueProtocol.QUEUE) && lobby.arranged != null) {
            lobby.arranged.queueAgain(from, body);
            return;
        }
        if (!lobby.isLive() && !AFTER_THE_END.contains(type)) {
            throw new Refusal(LobbyErrors.NOT_ALLOWED, "The lobby has ended");
        }
        boolean chat = type.equals(CHAT);
        LobbyStart.Deployment limits = lobby.state.deployment;
        lobby.state.rateLimits.run(
                from.id,
                chat ? "chat lines" : "commands",
                chat ? limits.chatsPerMinute() : limits.commandsPerMinute(),
                lobby.now(),
                () -> dispatch(from, type, body));
    }

    private void dispatch(LobbyMember from, String type, JsonNode body) {
        switch (type) {
            case CHAT -> lobby.chat.say(from, body);
            case "lobby.chatHistory" -> lobby.lobbyJson.sendChatHistory(from, body);
            case "lobby.page" -> lobby.lobbyJson.sendPage(from, body);
            case "lobby.ready" -> lobby.readyUp.answer(from, body);
            case "lobby.choose" -> lobby.lineup.choose(from, body);
            case "lobby.rematch" -> lobby.rematch.vote(from, body);
            case QueueProtocol.QUEUE -> asHostOrCoHost(from, null, () -> lobby.ticket.queue(body));
            case QueueProtocol.UNQUEUE -> unqueue(from);
            case "lobby.promote" -> lobby.seating.requestPromotion(from);
            case "lobby.start" -> asHostOrCoHost(from, HostPower.START, lobby.matches::start);
            case "lobby.restart" -> asHostOrCoHost(from, HostPower.START, lobby.matches::restart);
            case "lobby.stop" ->
                asHostOrCoHost(
                        from, HostPower.STOP, lobby.state.ticket == null ? lobby.matches::stop : () -> unqueue(from));
            case "lobby.search" -> asHostOrCoHost(from, null, () -> lobby.party.search(body));
            case "lobby.addBot" -> asHostOrCoHost(from, HostPower.ADD_BOT, lobby.seating::addBot);
            case "lobby.kick" -> asHostOrCoHost(from, HostPower.KICK, () -> lobby.controls.kick(from, body));
            case "lobby.transferHost" -> asHost(from, HostPower.APPOINT, () -> lobby.controls.transferHost(body));
            case "lobby.setCoHost" -> asHost(from, HostPower.APPOINT, () -> lobby.controls.setCoHost(body));
            case "lobby.updateSettings" ->
                asHost(from, HostPower.SETTINGS, () -> lobby.controls.updateSettings(from, body));
            case "lobby.end" ->
                asHost(
                        from,
                        HostPower.END,
                        () -> lobby.lobbyEnd.end(LobbyEndReason.HOST, TextCleaner.note(body, "note")));
            default ->
                throw CommandFields.invalid(
                        "A lobby has no command " + TextCleaner.clean(type, TextCleaner.NAME_LENGTH));
        }
    }

    private void unqueue(LobbyMember from) {
        if (lobby.arranged == null) {
            lobby.ticket.unqueue(from);
        } else {
            lobby.arranged.unqueue(from);
        }
    }

    private void asHostOrCoHost(LobbyMember from, @Nullable HostPower power, Runnable command) {
        if (!lobby.isHost(from) && !from.coHost) {
            throw new Refusal(LobbyErrors.NOT_HOST, "Only the host or a co-host can do this");
        }
        if (power != null) {
            lobby.requirePower(power);
        }
        command.run();
    }

    private void asHost(LobbyMember from, HostPower power, Runnable command) {
        if (!lobby.isHost(from)) {
            throw new Refusal(LobbyErrors.NOT_HOST, "Only the host can do this");
        }
        lobby.requirePower(power);
        command.run();
    }
}
