package dev.gamebase.actor;

import dev.gamebase.core.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A network that sends, and can send the same again. */
final class RepeatingNetwork implements Network {
    private final Network network;
    private final List<Runnable> sends = new ArrayList<>();

    RepeatingNetwork(Network network) {
        this.network = network;
    }

    @Override
    public CompletableFuture<Boolean> reply(String memberId, String type, Object payload) {
        return remember(() -> network.reply(memberId, type, payload));
    }

    @Override
    public CompletableFuture<Map<String, Boolean>> broadcast(String type, Object payload) {
        return remember(() -> network.broadcast(type, payload));
    }

    @Override
    public void refuse(Inbound.Message message, Refusal refusal) {
        network.refuse(message, refusal);
    }

    @Override
    public void drop(String memberId) {
        network.drop(memberId);
    }

    void repeat() {
        sends.forEach(Runnable::run);
    }

    private <T> T remember(Supplier<T> send) {
        sends.add(() -> {
            var unused = send.get();
        });
        return send.get();
    }
}
