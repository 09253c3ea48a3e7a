package dev.gamebase.routes.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.engine.internal.Frames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Collects the replies that a route sends itself, without a room, to the sender of one frame. */
final class DirectReplies {
    private final List<String> messages = new ArrayList<>();

    void add(OutboundMessage message) {
        messages.add(Frames.direct(message));
    }

    void refuse(Collection<ClientMessage> refused, Refusal refusal, long retryAfterMillis) {
        for (ClientMessage message : refused) {
            add(Frames.error(refusal, message.type(), message.seq(), retryAfterMillis));
        }
    }

    void pong(ClientMessage ping, long now) {
        ObjectNode pong = Json.object().put("time", now);
        if (ping.body().path("t").isNumber()) {
            pong.set("t", ping.body().path("t"));
        }
        add(OutboundMessage.of("sys.pong", pong));
    }

    /** Returns one frame for each message or, if {@code join} is set, as few frames as hold them all. */
    List<String> frames(boolean join) {
        List<String> frames = new ArrayList<>();
        for (int from = 0, to; from < messages.size(); from = to) {
            int bytes = Frames.utf8Length(messages.get(from)) + 2;
            for (to = from + 1; join && to < messages.size(); to++) {
                bytes += Frames.utf8Length(messages.get(to)) + 1;
                if (bytes > Frames.MAX_BYTES) {
                    break;
                }
            }
            List<RawValue> joined =
                    messages.subList(from, to).stream().map(RawValue::new).toList();
            frames.add(joined.size() == 1 ? messages.get(from) : Json.write(joined));
        }
        return frames;
    }
}
