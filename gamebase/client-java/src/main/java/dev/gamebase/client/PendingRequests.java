package dev.gamebase.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Create, join and browse. Their answers carry no id, so one is out at a time. None is sent twice. */
final class PendingRequests {
    static final Set<String> TYPES = Set.of("lobby.create", "lobby.join", "lobby.quickJoin", "lobby.browse");

    private static final int LIMIT = 16;

    private final Deque<Request> queue = new ArrayDeque<>();
    private final ReconnectingSocket link;
    private final ResettableTimer alarm;
    private final PendingInputs inputs;
    private boolean headSent;
    private @Nullable String createdCode;

    PendingRequests(ClientThread loop, ReconnectingSocket link, PendingInputs inputs) {
        this.inputs = inputs;
        this.link = link;
        this.alarm = new ResettableTimer(loop);
    }

    void add(String text, @Nullable String seatId, CompletableFuture<JsonNode> outcome) {
        if (queue.size() >= LIMIT) {
            throw new GamebaseException("TOO_MANY_PENDING", LIMIT + " requests are waiting already");
        }
        queue.add(new Request(WireFormat.parse(text), text, seatId, outcome));
        pump();
    }

    void pump() {
        Request head = queue.peek();
        if (head == null || headSent) {
            return;
        }
        // An input for the old seat, if it were sent again after this, would be applied to the new one.
        headSent = link.status() == ConnectionStatus.OPEN && (headIs("lobby.browse") || inputs.isEmpty());
        if (!headSent && alarm.isSet()) {
            return;
        }
        alarm.set(
                WireFormat.TIMEOUT_MILLIS,
                () -> next().completeExceptionally(
                                new GamebaseException("TIMEOUT", "No answer to " + head.type(), head.type(), null)));
        if (headSent) {
            createdCode = null;
            link.send(head.text());
        }
    }

    void created(String code) {
        createdCode = code;
    }

    void entered(JsonNode lobby, @Nullable String seatId) {
        Request head = queue.peek();
        if (head == null || !headSent || headIs("lobby.browse")) {
            return;
        }
        String wanted =
                headIs("lobby.join") ? typedCode(head.message().path("code").asText()) : createdCode;
        boolean answers = headIs("lobby.quickJoin")
                ? !Objects.equals(seatId, head.seatId())
                        && head.message().path("game").equals(lobby.path("game"))
                : lobby.path("code").asText().equalsIgnoreCase(wanted);
        if (answers) {
            next().complete(lobby);
        }
    }

    void listed(JsonNode page) {
        if (headIs("lobby.browse")) {
            next().complete(page);
        }
    }

    void refused(String type, GamebaseException error) {
        if (headIs(type)) {
            next().completeExceptionally(error);
        }
    }

    void abandon(GamebaseException error) {
        alarm.clear();
        headSent = false;
        queue.forEach(request -> request.outcome().completeExceptionally(error));
        queue.clear();
    }

    /** Leaves out what the server ignores in a typed code. */
    private static String typedCode(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("[\\s\\p{Z}\\p{Pd}\\p{Cf}]", "");
    }

    private boolean headIs(String type) {
        return !queue.isEmpty() && queue.element().type().equals(type);
    }

    private CompletableFuture<JsonNode> next() {
        Request done = queue.remove();
        headSent = false;
        alarm.clear();
        pump();
        return done.outcome();
    }

    private record Request(
            JsonNode message, String text, @Nullable String seatId, CompletableFuture<JsonNode> outcome) {
        String type() {
            return message.path("type").asText();
        }
    }
}
