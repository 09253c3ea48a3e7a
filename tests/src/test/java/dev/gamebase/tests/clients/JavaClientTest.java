package dev.gamebase.tests.clients;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.client.ClientListener;
import dev.gamebase.client.ConnectionStatus;
import dev.gamebase.client.GamebaseClient;
import dev.gamebase.client.GamebaseException;
import dev.gamebase.client.Guest;
import dev.gamebase.client.Message;
import dev.gamebase.core.internal.json.Json;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

class JavaClientTest extends ClientScenarios {
    @Override
    Subject client(URI url, String token, String gameId, String version) {
        GamebaseClient.Builder builder =
                GamebaseClient.builder(url).token(token).version(version);
        return new JavaSubject((gameId.isEmpty() ? builder : builder.gameId(gameId)).build());
    }

    @Override
    JsonNode guest(URI httpUrl, String name) throws IOException, InterruptedException {
        return Json.tree(Guest.create(httpUrl, name));
    }

    private static final class JavaSubject extends Subject implements ClientListener {
        private final GamebaseClient client;

        JavaSubject(GamebaseClient client) {
            this.client = client;
            client.listen(this);
        }

        @Override
        CompletableFuture<?> connect() {
            return client.connect().exceptionally(JavaSubject::refused);
        }

        @Override
        CompletableFuture<JsonNode> send(String type, Map<String, ?> fields) {
            return client.send(type, fields).exceptionally(JavaSubject::refused);
        }

        @Override
        CompletableFuture<?> sync() {
            return CompletableFuture.runAsync(client::sync);
        }

        @Override
        CompletableFuture<?> close() {
            return CompletableFuture.runAsync(client::close);
        }

        @Override
        public void onStatus(ConnectionStatus next, String reason) {
            statusChanged(next.name().toLowerCase(Locale.ROOT), reason);
        }

        @Override
        public void onMessage(Message message) {
            messages.add(Json.object().put("type", message.type()).set("payload", message.payload()));
        }

        @Override
        public void onLobby(JsonNode next) {
            lobby = next == null ? Json.MAPPER.nullNode() : next;
        }

        @Override
        public void onView(JsonNode next) {
            view = next == null ? Json.MAPPER.nullNode() : next;
        }

        @Override
        public void onRollback(long lostInputs) {
            rollbacks.add(lostInputs);
        }

        @Override
        public void onGap(long after, long upTo) {
            gaps.incrementAndGet();
        }

        @SuppressWarnings("TypeParameterUnusedInFormals")
        private static <T> T refused(Throwable error) {
            throw new Refused(
                    ((GamebaseException) (error instanceof CompletionException ? error.getCause() : error)).code());
        }
    }
}
