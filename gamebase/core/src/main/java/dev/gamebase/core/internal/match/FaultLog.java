package dev.gamebase.core.internal.match;

import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Logs what a game does wrong, without letting a fault on every tick flood the log. */
final class FaultLog {
    private final String gameClass;
    private final BiConsumer<String, @Nullable Throwable> onFault;
    private final RoomContext room;
    private final Map<String, Long> counts = new HashMap<>();

    FaultLog(TypedGame<?, ?> loaded, RoomContext room) {
        this.gameClass = loaded.className();
        this.onFault = loaded.onFault;
        this.room = room;
    }

    void threw(String callback, Throwable thrown) {
        onFault.accept(gameClass + "." + callback + " threw " + thrown, thrown);
        long count = count(callback);
        if (StageRules.isWorthLogging(count)) {
            room.log().error("{}.{} threw (failure {} of this callback)", gameClass, callback, count, thrown);
        }
    }

    void droppedTicks(long ticks) {
        room.ticksDropped(ticks);
        long count = count("ticks");
        if (StageRules.isWorthLogging(count)) {
            room.log().warn("{} fell behind and dropped {} ticks (backlog {} of this match)", gameClass, ticks, count);
        }
    }

    /** Logs, once a match, that a message is too large to reach its recipients. */
    void checkSize(OutboundMessage message, Collection<String> recipients) {
        if (message.payload().length() <= OutboundMessage.MAX_PLAIN_BYTES / 3) {
            return;
        }
        int bytes = message.payload().getBytes(StandardCharsets.UTF_8).length;
        boolean fitsInParts = bytes <= OutboundMessage.MAX_BYTES;
        boolean lost = !fitsInParts
                || (bytes > OutboundMessage.MAX_PLAIN_BYTES
                        && recipients.stream().anyMatch(id -> room.isConnected(id) && !room.isReliable(id)));
        if (lost && count((message.type().equals("view") ? "large view " : "large message ") + fitsInParts) == 1) {
            String fault = gameClass + " sent a '" + message.type() + "' of " + bytes + " bytes, over the limit of "
                    + (fitsInParts ? OutboundMessage.MAX_PLAIN_BYTES : OutboundMessage.MAX_BYTES)
                    + ". Send each member only what it needs, or serve large content through GameContext.assetUrl"
                    + (fitsInParts ? ", or connect in reliable mode, which takes a message in parts" : "");
            room.log().error("{}", fault);
            onFault.accept(fault, null);
        }
    }

    private long count(String kind) {
        return counts.merge(kind, 1L, Long::sum);
    }
}
