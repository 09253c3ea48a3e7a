package dev.gamebase.actor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The network of the end stage. It remembers what is sent, so that it can be sent again. */
final class RepeatingNetwork implements Network {
    /** A message to one member, or to all if {@code to} is null. */
    private record Sent(@Nullable String to, String type, JsonNode payload) {}

    private final Network network;
    private final List<Sent> sends = new ArrayList<>();

    RepeatingNetwork(Network network) {
        this.network = network;
    }

    @Override
    public CompletableFuture<Boolean> reply(String memberId, String type, Object payload) {
        CompletableFuture<Boolean> result = network.reply(memberId, type, payload);
        sends.add(new Sent(memberId, type, Json.tree(payload)));
        return result;
    }

    @Override
    public CompletableFuture<Map<String, Boolean>> broadcast(String type, Object payload) {
        CompletableFuture<Map<String, Boolean>> results = network.broadcast(type, payload);
        sends.add(new Sent(null, type, Json.tree(payload)));
        return results;
    }

    @Override
    public void refuse(Inbound.Message message, Refusal refusal) {
        network.refuse(message, refusal);
    }

    @Override
    public void drop(String memberId) {
        // Every announcement of the end comes before any drop, and everyone is dropped when the loop returns.
    }

    void repeat() {
        for (Sent sent : sends) {
            var unused = sent.to() == null
                    ? network.broadcast(sent.type(), sent.payload())
                    : network.reply(sent.to(), sent.type(), sent.payload());
        }
    }

    void repeatFor(String memberId) {
        for (Sent sent : sends) {
            if (sent.to() == null || memberId.equals(sent.to())) {
                var unused = network.reply(memberId, sent.type(), sent.payload());
            }
        }
    }
}
