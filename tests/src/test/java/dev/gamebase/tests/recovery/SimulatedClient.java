package dev.gamebase.tests.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A reliable client on virtual time, whose frames to the server are lost, doubled and reordered. */
final class SimulatedClient {
    final String id;
    final List<JsonNode> received = new ArrayList<>();
    int sent;
    boolean closed;
    boolean unseated;

    private final Random random;
    private final List<String> inputs = new ArrayList<>();
    private int acked;
    private boolean running;
    private long resendAt;
    private long pingAt;

    SimulatedClient(String id, Random random) {
        this.id = id;
        this.random = random;
    }

    void receive(String frame) {
        JsonNode json = Json.read(frame);
        for (JsonNode message : json.isArray() ? json : List.of(json)) {
            JsonNode payload = message.path("payload");
            if (message.has("seq")) {
                received.add(message);
            }
            switch (message.path("type").asText()) {
                case "sys.ack" ->
                    acked = Math.max(acked, payload.path("inputSeq").asInt());
                case "stage" -> running |= payload.path("stage").asText().equals("running");
                case "lobby.event" -> {
                    if (payload.path("event").asText().equals("MATCH_ENDED") && running) {
                        running = false;
                        queue("\"type\":\"lobby.leave\"");
                    }
                }
                case "sys.unseated" -> unseated = true;
                default -> {}
            }
        }
    }

    /** Returns the frames that reach the server now. */
    List<String> act(long now, boolean playing) {
        List<String> frames = new ArrayList<>();
        if (running && playing && random.nextInt(12) == 0) {
            frames.add(queue("\"type\":\"roll\",\"n\":" + ++sent));
        }
        if (now >= resendAt) {
            resendAt = now + 700;
            IntStream.rangeClosed(acked + 1, Math.min(inputs.size(), acked + 20))
                    .forEach(n -> frames.add(inputs.get(n - 1)));
            Collections.shuffle(frames, random);
        }
        frames.removeIf(frame -> random.nextInt(10) == 0);
        if (now >= pingAt) {
            pingAt = now + 5000;
            frames.add("{\"type\":\"sys.ping\"}");
        }
        return closed || unseated ? List.of() : frames;
    }

    /** Numbers a message with these fields, which is then sent until it is acknowledged. */
    String queue(String fields) {
        inputs.add("{" + fields + ",\"inputSeq\":" + (inputs.size() + 1) + "}");
        return inputs.get(inputs.size() - 1);
    }
}
