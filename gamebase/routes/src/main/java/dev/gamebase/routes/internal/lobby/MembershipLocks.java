package dev.gamebase.routes.internal.lobby;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.lobby.internal.ServiceCommands;
import dev.gamebase.ports.internal.LobbyDirectory;
import dev.gamebase.ports.internal.Session;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.routes.internal.RoomClient;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Keeps each member in one lobby at a time. A member's pointer is replaced only once its room does not hold it. */
final class MembershipLocks {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long POLL_MILLIS = 20;
    /** Each message is an invocation of its own, so a leave can be queued after the create that was sent behind it. */
    private static final long OVERTAKING_MILLIS = 200;

    private static final String NOWHERE = "";

    private final RoomClient rooms;
    private final LobbyDirectory directory;

    MembershipLocks(RoomClient rooms, LobbyDirectory directory) {
        this.rooms = rooms;
        this.directory = directory;
    }

    /** The sole right to send a member to a lobby, until it is released or lapses. */
    final class Claim {
        private final String memberId;
        private final String id = UUID.randomUUID().toString();

        private Claim(String memberId) {
            this.memberId = memberId;
        }

        /** Points the member at the room and queues its entry. Returns false if the room is not live. */
        boolean enter(RoomId room, Session session, JsonNode request) {
            if (!directory.point(memberId, id, id, room.id())) {
                throw racing();
            }
            return rooms.enter(room, session, request);
        }
    }

    /** Runs an attempt to enter a lobby for a member who is in none, or refuses. */
    void whileFree(String memberId, Consumer<Claim> attempt) {
        Claim claim = acquire(memberId);
        // After any other exception the entry may still be on its way, so the claim is left to lapse.
        try {
            attempt.accept(claim);
        } catch (Refusal refusal) {
            directory.settle(memberId, claim.id);
            throw refusal;
        }
        directory.settle(memberId, claim.id);
    }

    Optional<RoomId> lastLobbyOf(String memberId) {
        return directory.pointer(memberId).flatMap(MembershipLocks::room);
    }

    private Claim acquire(String memberId) {
        Claim claim = new Claim(memberId);
        long giveUpAt = System.nanoTime() + PATIENCE.toNanos();
        do {
            Optional<LobbyDirectory.Pointer> pointer = directory.pointer(memberId);
            if (pointer.filter(LobbyDirectory.Pointer::busy).isPresent()) {
                pause(POLL_MILLIS);
                continue;
            }
            pointer.flatMap(MembershipLocks::room).ifPresent(room -> requireGone(room, memberId));
            if (directory.point(
                    memberId, pointer.map(LobbyDirectory.Pointer::claim).orElse(null), claim.id, NOWHERE)) {
                return claim;
            }
        } while (System.nanoTime() - giveUpAt < 0);
        throw racing();
    }

    private void requireGone(RoomId room, String memberId) {
        if (!holdsOnceCaughtUp(room, memberId)) {
            return;
        }
        pause(OVERTAKING_MILLIS);
        if (holdsOnceCaughtUp(room, memberId)) {
            throw new Refusal(ErrorCodes.ALREADY_IN_LOBBY, "You are in the lobby " + room.id() + "; leave it first");
        }
    }

    /** A leave, or a join that will be refused, may still be in the room's inbox. */
    private boolean holdsOnceCaughtUp(RoomId room, String memberId) {
        if (!rooms.holds(room, memberId)) {
            return false;
        }
        try {
            rooms.ask(room, ServiceCommands.PING, Json.object());
        } catch (Refusal refusal) {
            if (!refusal.code().equals(ErrorCodes.LOBBY_NOT_FOUND)) {
                throw refusal;
            }
        }
        return rooms.holds(room, memberId);
    }

    private static Optional<RoomId> room(LobbyDirectory.Pointer pointer) {
        return Optional.of(pointer.code()).filter(code -> !code.equals(NOWHERE)).map(RoomId::lobby);
    }

    private static Refusal racing() {
        return new Refusal(ErrorCodes.UNAVAILABLE, "Another of your requests is still entering a lobby; try again");
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unavailable("Interrupted while waiting for a member's earlier request", e);
        }
    }
}
