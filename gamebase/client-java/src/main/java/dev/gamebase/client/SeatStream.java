package dev.gamebase.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Follows the numbers of the messages to the client's seat. */
final class SeatStream {
    private static final int REMEMBERED_SEATS = 16;

    /** How a message relates to those before it. */
    enum Relation {
        NEXT,
        REPEAT,
        GAP,
        NEW_SEAT,
        ROLLBACK
    }

    private final Deque<String> oldSeats = new ArrayDeque<>();
    private @Nullable String seatId;
    private long seatTime;
    private long lastSeq;
    private long lastTime;

    /** The time of the last pong if the room's store noted its ping, and otherwise 0. */
    private long heardAt;

    @Nullable
    String seatId() {
        return seatId;
    }

    long lastSeq() {
        return lastSeq;
    }

    Relation classify(Message message, long prevSeq) {
        // A repeat keeps its time, so a later time shows a room that has forgotten what it sent.
        boolean later = message.time() > lastTime;
        if (namesOtherSeat(message)) {
            String named = message.payload().path("seatId").asText();
            return !named.isEmpty() && (later || !oldSeats.contains(named)) ? Relation.NEW_SEAT : Relation.REPEAT;
        }
        if (message.seq() == 0) {
            return Relation.NEXT;
        }
        // After a takeover, a room that the member has left can repeat frames whose seq means nothing to this seat.
        if (message.time() < seatTime) {
            return Relation.REPEAT;
        }
        if (message.seq() <= lastSeq) {
            return later && seatId != null ? Relation.ROLLBACK : Relation.REPEAT;
        }
        return prevSeq > lastSeq ? Relation.GAP : Relation.NEXT;
    }

    /** Takes a message that is no repeat. */
    void advance(Message message) {
        if (namesOtherSeat(message)) {
            seatId = message.payload().path("seatId").asText();
            seatTime = message.time();
            lastSeq = 0;
        }
        if (message.seq() != 0) {
            lastSeq = message.seq();
            lastTime = message.time();
        }
    }

    void leave() {
        if (seatId != null) {
            oldSeats.addFirst(seatId);
            if (oldSeats.size() > REMEMBERED_SEATS) {
                oldSeats.removeLast();
            }
        }
        seatId = null;
        heardAt = 0;
    }

    /** Starts afresh, since each socket's pings are noted apart. */
    void socketChanged() {
        heardAt = 0;
    }

    /** Returns whether the room's store has forgotten the ping before this one. It may then have forgotten more. */
    boolean forgotPing(JsonNode pong) {
        boolean forgot = pong.has("heardAt") && pong.path("heardAt").asLong() < heardAt;
        heardAt = pong.path("heardAt").asLong() > 0 && seatId != null
                ? pong.path("time").asLong()
                : 0;
        return forgot;
    }

    private boolean namesOtherSeat(Message message) {
        return message.type().equals("sys.seat")
                && !message.payload().path("seatId").asText().equals(seatId);
    }
}
