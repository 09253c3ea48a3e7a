package dev.gamebase.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A socket that is replaced whenever it closes or stops answering. */
final class ReconnectingSocket implements SocketConnector.Events {
    private static final int MISSED_PINGS = 3;

    private final ClientThread loop;
    private final SocketConnector dialer;
    private final long reconnectForMillis;
    private final ClientListener owner;
    private final ResettableTimer alarm;

    private volatile ConnectionStatus status = ConnectionStatus.CLOSED;
    private CompletableFuture<Void> opened = new CompletableFuture<>();
    private SocketConnector.@Nullable Socket socket;
    private @Nullable String finalReason;
    private int attempts;
    private int unanswered;
    private long openedAt;
    private long lostAt;
    private long heartbeatMillis = 5000;

    /** The owner hears of the status and of frames. */
    ReconnectingSocket(ClientThread loop, SocketConnector dialer, Duration reconnectFor, ClientListener owner) {
        this.loop = loop;
        this.dialer = dialer;
        this.reconnectForMillis = reconnectFor.toMillis();
        this.owner = owner;
        this.alarm = new ResettableTimer(loop);
    }

    ConnectionStatus status() {
        return status;
    }

    CompletableFuture<Void> connect() {
        if (status == ConnectionStatus.CLOSED) {
            opened = new CompletableFuture<>();
            finalReason = null;
            attempts = 0;
            setStatus(ConnectionStatus.CONNECTING, "");
            dial();
        }
        return opened;
    }

    void send(String text) {
        if (status == ConnectionStatus.OPEN && socket != null) {
            socket.send(text);
            owner.onFrame(false, text);
        }
    }

    /** While there is such a reason, a lost socket is not replaced. */
    void finalReason(@Nullable String reason) {
        finalReason = reason;
    }

    void heartbeatEvery(long millis) {
        if (millis > 0 && millis != heartbeatMillis) {
            heartbeatMillis = millis;
            alarm.set(millis, this::ping);
        }
    }

    void close(String reason) {
        close(reason, reason);
    }

    private void close(String reason, String detail) {
        if (status != ConnectionStatus.CLOSED) {
            release();
            setStatus(ConnectionStatus.CLOSED, reason);
            opened.completeExceptionally(new GamebaseException("CONNECT_FAILED", "Could not connect: " + detail));
        }
    }

    @Override
    public void opened() {
        openedAt = loop.now();
        unanswered = 0;
        setStatus(ConnectionStatus.OPEN, "");
        ping();
        opened.complete(null);
    }

    @Override
    public void received(String text) {
        unanswered = 0;
        owner.onFrame(true, text);
    }

    @Override
    public void failed(String reason, boolean refused) {
        long now = loop.now();
        if (status == ConnectionStatus.OPEN) {
            lostAt = now;
            // A server that accepts and then closes at once must not be dialled in a tight loop.
            attempts = now - openedAt >= WireFormat.TIMEOUT_MILLIS ? 0 : attempts;
        }
        if (refused || status == ConnectionStatus.CONNECTING) {
            close("refused", reason);
        } else if (finalReason != null) {
            close(finalReason);
        } else if (now - lostAt >= reconnectForMillis) {
            close("unreachable");
        } else {
            release();
            long ceiling = Math.min(WireFormat.TIMEOUT_MILLIS, 250L << Math.min(attempts++, 10));
            alarm.set(ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1), this::dial);
            if (status == ConnectionStatus.OPEN) {
                setStatus(ConnectionStatus.RECONNECTING, reason);
            }
        }
    }

    private void dial() {
        alarm.set(WireFormat.TIMEOUT_MILLIS, () -> failed("the handshake timed out", false));
        socket = dialer.dial(this);
    }

    private void ping() {
        if (unanswered++ >= MISSED_PINGS) {
            failed("the server is silent", false);
            return;
        }
        alarm.set(heartbeatMillis, this::ping);
        send("{\"type\":\"sys.ping\",\"t\":" + loop.now() + "}");
    }

    private void release() {
        alarm.clear();
        if (socket != null) {
            socket.close();
            socket = null;
        }
    }

    private void setStatus(ConnectionStatus next, String reason) {
        status = next;
        owner.onStatus(next, reason);
    }
}
