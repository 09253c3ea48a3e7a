package dev.gamebase.lobby.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one member has received, and the state that the documented patch rule makes of it. */
final class Client {
    record Frame(String type, String text) {
        JsonNode payload() {
            return Json.read(text);
        }
    }

    final List<Frame> frames = new ArrayList<>();
    boolean reliable = true;

    private ObjectNode state = Json.object();
    private int applied;

    List<JsonNode> all(String type) {
        return frames.stream()
                .filter(frame -> frame.type().equals(type))
                .map(Frame::payload)
                .toList();
    }

    JsonNode last(String type) {
        List<JsonNode> all = all(type);
        assertThat(all).as(type).isNotEmpty();
        return all.get(all.size() - 1);
    }

    List<JsonNode> events(String name) {
        return all("lobby.event").stream()
                .filter(event -> event.path("event").asText().equals(name))
                .toList();
    }

    ObjectNode state() {
        for (; applied < frames.size(); applied++) {
            Frame frame = frames.get(applied);
            if (frame.type().equals("lobby.state")) {
                state = (ObjectNode) frame.payload();
            } else if (frame.type().equals("lobby.event")) {
                apply(frame.payload().path("patch"));
            }
        }
        return state;
    }

    /** Returns the text at a JSON pointer into the state. */
    String at(String pointer) {
        return state().at(pointer).asText();
    }

    List<String> ids(String list) {
        return state().path(list).findValuesAsText("memberId");
    }

    List<String> chat() {
        return state().path("chat").findValuesAsText("text");
    }

    private void apply(JsonNode patch) {
        patch.path("set").properties().forEach(field -> state.set(field.getKey(), field.getValue()));
        merge("players", "spectators", patch);
        merge("spectators", "players", patch);
        if (patch.has("chat")
                && state.withArrayProperty("chat").add(patch.path("chat")).size() > 100) {
            state.withArrayProperty("chat").remove(0);
        }
    }

    private void merge(String list, String other, JsonNode patch) {
        Map<String, JsonNode> byId = new LinkedHashMap<>();
        for (JsonNode member : state.path(list)) {
            if (patch.has("all") && !member.has("isBot")) {
                ((ObjectNode) member).setAll((ObjectNode) patch.path("all"));
            }
            byId.put(member.path("memberId").asText(), member);
        }
        patch.path(list).forEach(member -> byId.put(member.path("memberId").asText(), member));
        patch.path("removed").forEach(id -> byId.remove(id.asText()));
        patch.path(other).findValuesAsText("memberId").forEach(byId::remove);
        state.putArray(list).addAll(byId.values());
    }
}
