package dev.gamebase.tests.clients;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A client under test, in either language, and what its listeners have heard. */
abstract class Subject {
    /** What a command's future fails with. Its message is the code. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(String code) {
            super(code);
        }
    }

    final List<JsonNode> messages = new CopyOnWriteArrayList<>();
    final List<Long> rollbacks = new CopyOnWriteArrayList<>();
    final AtomicInteger gaps = new AtomicInteger();
    /** Such as "open" or "closed: kicked". */
    volatile String status = "";

    volatile JsonNode lobby = Json.MAPPER.nullNode();
    volatile JsonNode view = Json.MAPPER.nullNode();

    abstract CompletableFuture<?> connect();

    abstract CompletableFuture<JsonNode> send(String type, Map<String, ?> fields);

    abstract CompletableFuture<?> sync();

    abstract CompletableFuture<?> close();

    final void statusChanged(String next, String reason) {
        status = next.equals("closed") ? "closed: " + reason : next;
    }

    final List<JsonNode> payloads(String type) {
        return messages.stream()
                .filter(message -> message.path("type").asText().equals(type))
                .map(message -> message.path("payload"))
                .toList();
    }
}
