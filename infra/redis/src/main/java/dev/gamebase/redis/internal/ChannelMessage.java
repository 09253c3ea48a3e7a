package dev.gamebase.redis.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.gamebase.core.internal.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message on a room's pub/sub channel, which tells the gateways to send a frame to connections or to close one.
 *
 * @param frame the JSON text to send, or null to close the connection
 */
public record ChannelMessage(
        List<String> connectionIds, @Nullable String frame) {
    /** The frame is skipped and never converted, so Jackson's limits have no reason to refuse what a game sent. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    String toJson() {
        ObjectNode json = Json.object().put("op", frame == null ? "drop" : "send");
        if (connectionIds.size() == 1) {
            json.put("connectionId", connectionIds.get(0));
        } else {
            connectionIds.forEach(json.putArray("connectionIds")::add);
        }
        return Json.write(frame == null ? json : json.putRawValue("message", new RawValue(frame)));
    }

    /** Returns the message, or nothing if the text is not one. The frame is cut out, so that it stays as written. */
    static Optional<ChannelMessage> parse(String text) {
        String op = "";
        List<String> connectionIds = new ArrayList<>();
        String frame = null;
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (field.equals("op")) {
                    op = parser.getText();
                } else if (field.equals("connectionId")) {
                    connectionIds.add(parser.getText());
                } else if (field.equals("connectionIds") && value == JsonToken.START_ARRAY) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        connectionIds.add(parser.getText());
                        parser.skipChildren();
                    }
                } else if (field.equals("message") && value.isStructStart()) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    frame = text.substring(
                            start, (int) parser.skipChildren().currentLocation().getCharOffset());
                }
                parser.skipChildren();
            }
        } catch (IOException e) {
            return Optional.empty();
        }
        if (op.equals("drop")) {
            return Optional.of(new ChannelMessage(connectionIds, null));
        }
        return op.equals("send") && frame != null
                ? Optional.of(new ChannelMessage(connectionIds, frame))
                : Optional.empty();
    }
}
