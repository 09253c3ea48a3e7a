package dev.gamebase.routes.internal;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.engine.internal.Event;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Inboxes.Admission;
import dev.gamebase.ports.internal.Session;
import dev.gamebase.ports.internal.Sessions;
import dev.gamebase.ports.internal.Sockets;
import dev.gamebase.ports.internal.Stores;
import dev.gamebase.ports.internal.Unavailable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The connect, message and disconnect routes of a socket, which the Lambdas and the gateway share. It is thread-safe.
 */
public final class SocketRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(SocketRoutes.class);
    private static final Pattern CLIENT_ID = Pattern.compile("[\\x21-\\x7e]{1,64}");
    private static final Pattern GAME_ID = Pattern.compile("[A-Za-z0-9_.:@=+-]{1,128}");

    private final RoomClient rooms;
    private final Sessions sessions;
    private final Sockets sockets;
    private final Authenticator authenticator;
    private final Supplier<LobbyFinder> lobbies;
    private final SessionCache cache = new SessionCache();

    public SocketRoutes(
            RoomClient rooms,
            Stores stores,
            Sockets sockets,
            Authenticator authenticator,
            Supplier<LobbyFinder> lobbies) {
        this.rooms = rooms;
        this.sessions = stores.sessions();
        this.sockets = sockets;
        this.authenticator = authenticator;
        this.lobbies = lobbies;
    }

    public Handshake.Result connect(Handshake handshake) {
        try {
            Identity who;
            try {
                who = authenticator.identify(handshake);
            } catch (Refusal refusal) {
                return new Handshake.Result(refusal.code().equals("FORBIDDEN") ? 403 : 401, refusal.getMessage(), null);
            }
            return admit(handshake, who);
        } catch (Unavailable e) {
            LOG.warn("A connection was refused: {}", e.getMessage());
            return new Handshake.Result(503, "The service is unavailable: try again", null);
        }
    }

    /** Serves a text frame. Whatever is wrong with it, the sender is told. */
    public void message(String connectionId, String frame) {
        new FrameRouter(connectionId, frame, rooms, sessions, cache, lobbies, sockets).serve();
    }

    /**
     * Does the part of {@link #message} that needs no blocking, provided that the sockets do not block. That is
     * everything for a heartbeat and for inputs that an awake room accepts. The future holds any remaining work, which
     * must run on a thread that may block.
     */
    public CompletableFuture<Optional<Runnable>> begin(String connectionId, String frame) {
        return new FrameRouter(connectionId, frame, rooms, sessions, cache, lobbies, sockets).begin();
    }

    /**
     * Tells the connection's room that it closed. If Redis is down, the room finds out from a missed heartbeat or a
     * failed post.
     */
    public void disconnect(String connectionId) {
        cache.remove(connectionId);
        try {
            Optional<Session> session = sessions.find(connectionId);
            sessions.remove(connectionId);
            session.ifPresent(closed -> closed.roomId()
                    .ifPresent(room ->
                            rooms.enqueue(room, Admission.LEAVE, closed, List.of(new Event.Leave(connectionId)))));
        } catch (Unavailable e) {
            LOG.warn("A disconnect was not queued: {}", e.getMessage());
        }
    }

    private Handshake.Result admit(Handshake handshake, Identity who) {
        String clientId = handshake.query().get("client");
        if (clientId != null && !CLIENT_ID.matcher(clientId).matches()) {
            return new Handshake.Result(400, "client must be 1 to 64 printable ASCII characters", null);
        }
        Session session = new Session(handshake.connectionId(), who, clientId, null);
        Optional<String> gameId = handshake.parameter("x-game-id");
        if (gameId.isEmpty()) {
            sessions.open(session);
            lobbies.get().resume(session);
        } else {
            RoomId room = RoomId.match(gameId.get());
            session = session.in(room);
            if (!GAME_ID.matcher(room.id()).matches() || !enterMatch(room, session)) {
                return new Handshake.Result(400, "No running match of that x-game-id has this member", null);
            }
        }
        cache.put(session);
        return new Handshake.Result(200, "OK", handshake.subprotocols().contains("bearer") ? "bearer" : null);
    }

    private boolean enterMatch(RoomId room, Session session) {
        sessions.open(session);
        if (rooms.queueEntry(room, session, null)) {
            return true;
        }
        sessions.remove(session.connectionId());
        return false;
    }
}
