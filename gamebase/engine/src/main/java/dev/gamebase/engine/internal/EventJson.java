package dev.gamebase.engine.internal;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;

/**
 * The JSON of events and passes, exactly as {@link Json} maps them. Nearly every event is an input, which is written
 * twice and read once on its way to the players, so inputs skip the mapper's search for types and properties.
 */
public final class EventJson {
    private EventJson() {}

    public static Event read(String text) {
        JsonNode json = Json.read(text);
        if (!"input".equals(json.path("e").textValue())) {
            return Json.read(text, Event.class);
        }
        return new Event.Input(
                json.path("connection").asText(),
                json.path("seq").asLong(),
                json.path("type").asText(),
                json.path("body"),
                json.path("refused").asBoolean());
    }

    public static String write(Event event) {
        return append(new StringBuilder(192), event).toString();
    }

    public static String write(Pass pass) {
        StringBuilder json = new StringBuilder(64 + 192 * pass.events().size()).append("{\"events\":[");
        String comma = "";
        for (Pass.Timed timed : pass.events()) {
            json.append(comma).append("{\"time\":").append(timed.time()).append(",\"event\":");
            append(json, timed.event()).append('}');
            comma = ",";
        }
        json.append("],\"horizon\":").append(pass.horizon());
        json.append(",\"seeds\":").append(pass.seeds().isEmpty() ? "[]" : Json.write(pass.seeds()));
        return json.append(",\"seq\":").append(pass.seq()).append('}').toString();
    }

    private static StringBuilder append(StringBuilder json, Event event) {
        if (!(event instanceof Event.Input input)) {
            return json.append(Json.write(event));
        }
        JsonStringEncoder text = JsonStringEncoder.getInstance();
        text.quoteAsString(input.connection(), json.append("{\"e\":\"input\",\"connection\":\""));
        text.quoteAsString(
                input.type(), json.append("\",\"seq\":").append(input.seq()).append(",\"type\":\""));
        json.append("\",\"body\":").append(Json.write(input.body()));
        return json.append(",\"refused\":").append(input.refused()).append('}');
    }
}
