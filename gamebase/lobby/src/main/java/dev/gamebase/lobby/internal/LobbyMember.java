package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Member;
import dev.gamebase.core.internal.room.RoomMachine;
import org.jspecify.annotations.Nullable;

/** What a lobby stores about one member. */
final class LobbyMember {
    String id = "";
    String name = "";

    @Nullable
    String tier;
    /** The member's number in the order of joining. A time would not do, since two can join in one millisecond. */
    long arrival;

    boolean bot;
    boolean spectator;
    boolean coHost;
    boolean ready;
    boolean connected = true;
    /** Whether the member plays in the running match, rather than watching it. */
    boolean playing;

    long evictAt = RoomMachine.NEVER;

    /** The team that the member picked or last played in. */
    @Nullable
    Integer team;

    @Nullable
    ObjectNode choice;

    boolean wantsRematch;

    Member asMember() {
        return new Member(id, name, !playing, bot);
    }
}
