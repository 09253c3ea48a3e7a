package dev.gamebase.lobby.internal;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.lobby.HostPower;

/** The codes of a lobby's own refusals, and the refusals that the routes give too. */
public final class LobbyErrors {
    static final String LOBBY_FULL = "LOBBY_FULL";
    static final String LOBBY_IN_GAME = "LOBBY_IN_GAME";
    static final String NOT_HOST = "NOT_HOST";
    static final String NOT_ALLOWED = "NOT_ALLOWED";
    static final String KICKED = "KICKED";
    static final String USERNAME_TAKEN = "USERNAME_TAKEN";
    static final String INSUFFICIENT_PLAYERS = "INSUFFICIENT_PLAYERS";
    static final String STALE_ROUND = "STALE_ROUND";
    static final String TEAM_FULL = "TEAM_FULL";
    static final String VETOED = "VETOED";
    static final String NO_QUEUE = "NO_QUEUE";
    static final String PARTY_TOO_LARGE = "PARTY_TOO_LARGE";
    public static final String NOT_QUEUED = "NOT_QUEUED";
    public static final String ALREADY_QUEUED = "ALREADY_QUEUED";
    public static final String QUEUE_FULL = "QUEUE_FULL";

    private LobbyErrors() {}

    public static Refusal notFound() {
        return new Refusal(ErrorCodes.LOBBY_NOT_FOUND, "No live lobby has this code");
    }

    public static Refusal unknownGame(String name) {
        return new Refusal(
                ErrorCodes.UNKNOWN_GAME,
                "There is no game named '" + TextCleaner.clean(name, TextCleaner.NAME_LENGTH) + "'");
    }

    public static Refusal rateLimited(String what, int perMinute, long waitMillis) {
        return new Refusal(
                ErrorCodes.RATE_LIMITED,
                "The limit is " + perMinute + " " + what + " a minute; try again in " + (waitMillis + 999) / 1000
                        + " s");
    }

    static Refusal lacks(HostPower power, String when) {
        return new Refusal(NOT_ALLOWED, "This lobby's rules do not give its host the power " + power + when);
    }

    public static Refusal alreadyQueued() {
        return new Refusal(ALREADY_QUEUED, "You are in the queue already; send lobby.unqueue first");
    }
}
