package dev.gamebase.lobby.internal;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.RoomMachine;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * The ways in which time ends a lobby or a connection. Heartbeats cause no event, so each deadline assumes silence and
 * is checked against them when it comes; until then the lobby can sleep.
 */
final class Expiry implements DeadlineSource {
    /** The reason for a drop after which a client may come back. */
    static final String SILENT = "silent";

    private static final long NEVER = RoomMachine.NEVER;
    private static final long UNENTERED_MILLIS = 30_000;
    private static final long WARNING_MILLIS = 600_000;

    private final Lobby lobby;
    private final LobbyState state;

    Expiry(Lobby lobby) {
        this.lobby = lobby;
        this.state = lobby.state;
    }

    long expiresAt() {
        if (lobby.config.isParty()) {
            return Objects.requireNonNullElse(state.settings.plannedEndTime, NEVER);
        }
        return after(state.createdAt, lobby.rules().lifetime());
    }

    /** Called when {@link #expiresAt} is set. Members who are told of a nearer end than this need no warning. */
    void planWarning() {
        long expiresAt = expiresAt();
        state.warnAt =
                expiresAt != NEVER && expiresAt - WARNING_MILLIS > lobby.now() ? expiresAt - WARNING_MILLIS : NEVER;
    }

    void noteActivity() {
        if (lobby.isLive()) {
            state.lastActivityAt = lobby.now();
        }
    }

    void noteHeartbeats(LobbyMember seat) {
        if (lobby.isLive() && lobby.rules().heartbeatIsActivity()) {
            state.lastActivityAt = Math.max(state.lastActivityAt, lobby.room.lastHeard(seat.id));
        }
    }

    void postpone(long millis) {
        if (state.emptyEndsAt != NEVER) {
            state.emptyEndsAt += millis;
        }
        if (state.silenceCheckAt != NEVER) {
            state.silenceCheckAt += millis;
        }
    }

    void review() {
        if (!lobby.isLive()) {
            return;
        }
        if (lobby.roster.anyoneConnected()) {
            state.emptyEndsAt = NEVER;
            state.silenceCheckAt = Math.min(
                    state.silenceCheckAt, after(lobby.now(), lobby.rules().silenceTimeout()));
        } else if (state.emptyEndsAt == NEVER) {
            state.emptyEndsAt = after(lobby.now(), lobby.rules().emptyTimeout());
        }
        if (timeLimit() <= lobby.now()) {
            lobby.ending.end(LobbyEndReason.TIME_LIMIT, null);
        }
    }

    @Override
    public long deadline() {
        if (!lobby.isLive()) {
            return NEVER;
        }
        long end = Math.min(Math.min(timeLimit(), emptyAt()), idleAt());
        return Math.min(end, Math.min(state.warnAt, state.silenceCheckAt));
    }

    @Override
    public void fire() {
        long due = deadline();
        if (due == timeLimit()) {
            lobby.ending.end(LobbyEndReason.TIME_LIMIT, null);
        } else if (due == emptyAt()) {
            lobby.ending.end(LobbyEndReason.EMPTY, null);
        } else if (due == idleAt()) {
            connected().forEach(this::noteHeartbeats);
            if (idleAt() <= lobby.now()) {
                lobby.ending.end(LobbyEndReason.IDLE, null);
            }
        } else if (due == state.warnAt) {
            state.warnAt = NEVER;
            lobby.events.announce("TTL_WARNING", Json.object().put("expiresAt", expiresAt()));
        } else {
            dropTheSilent();
        }
    }

    /** A party stops when it was planned to. Any other lobby lets a running match finish. */
    private long timeLimit() {
        return lobby.matches.isRunning() && !lobby.config.isParty() ? NEVER : expiresAt();
    }

    private long emptyAt() {
        return lobby.roster.arrivals() == 0 ? state.createdAt + UNENTERED_MILLIS : state.emptyEndsAt;
    }

    private long idleAt() {
        long waiting = state.phase == Phase.WAITING
                ? after(state.lastActivityAt, lobby.rules().waitingIdleTimeout())
                : NEVER;
        return Math.min(waiting, after(state.lastActivityAt, lobby.rules().idleTimeout()));
    }

    private void dropTheSilent() {
        state.silenceCheckAt = NEVER;
        for (LobbyMember seat : connected()) {
            long silentAt = after(lobby.room.lastHeard(seat.id), lobby.rules().silenceTimeout());
            if (silentAt <= lobby.now()) {
                lobby.room.drop(seat.id, SILENT);
            } else {
                state.silenceCheckAt = Math.min(state.silenceCheckAt, silentAt);
            }
        }
    }

    private List<LobbyMember> connected() {
        return lobby.roster.people().filter(seat -> seat.connected).toList();
    }

    private static long after(long time, Duration limit) {
        return limit.isZero() ? NEVER : time + limit.toMillis();
    }
}
