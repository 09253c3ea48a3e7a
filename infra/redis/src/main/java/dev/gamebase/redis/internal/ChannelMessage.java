package dev.gamebase.redis.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.gamebase.ports.internal.Transport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is published on a room's channel. The frame inside is located, and never parsed into a tree or rebuilt. */
public final class ChannelMessage {
    private static final JsonFactory JSON = new JsonFactory();

    private final List<String> connectionIds = new ArrayList<>(8);
    private String op = "";
    private final byte[] bytes;
    private int offset;
    private int length;

    private ChannelMessage(byte[] bytes) {
        this.bytes = bytes;
    }

    static String of(Transport.Post post) {
        return post.frame() == null ? drop(post.connectionIds().get(0)) : send(post.connectionIds(), post.frame());
    }

    static String send(List<String> connectionIds, String frame) {
        StringBuilder envelope = new StringBuilder(frame.length() + 48 + 20 * connectionIds.size());
        boolean one = connectionIds.size() == 1;
        envelope.append(one ? "{\"op\":\"send\",\"connectionId\":" : "{\"op\":\"send\",\"connectionIds\":[");
        for (int i = 0; i < connectionIds.size(); i++) {
            quote(envelope.append(i == 0 ? "" : ","), connectionIds.get(i));
        }
        return envelope.append(one ? ",\"message\":" : "],\"message\":")
                .append(frame)
                .append('}')
                .toString();
    }

    static String drop(String connectionId) {
        return quote(new StringBuilder("{\"op\":\"drop\",\"connectionId\":"), connectionId)
                .append('}')
                .toString();
    }

    private static StringBuilder quote(StringBuilder out, String text) {
        JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
        return out.append('"');
    }

    /** Reads an envelope, whose message comes first or last. Empty if it is not one. */
    static Optional<ChannelMessage> parse(byte[] bytes) {
        ChannelMessage envelope = new ChannelMessage(bytes);
        try (JsonParser parser = JSON.createParser(bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                if (field.equals("message") && envelope.takesTheRest(parser)) {
                    break;
                }
                envelope.read(field, parser);
                parser.skipChildren();
            }
        } catch (IOException e) {
            return Optional.empty();
        }
        boolean complete = envelope.isDrop() || (envelope.op.equals("send") && envelope.length > 0);
        return complete ? Optional.of(envelope) : Optional.empty();
    }

    /** Actors write the message last, so that its end is known without reading it. */
    private boolean takesTheRest(JsonParser parser) {
        byte closer = (byte) (parser.currentToken() == JsonToken.START_ARRAY ? ']' : '}');
        if (op.isEmpty()
                || connectionIds.isEmpty()
                || !parser.currentToken().isStructStart()
                || bytes[bytes.length - 2] != closer
                || bytes[bytes.length - 1] != '}') {
            return false;
        }
        offset = (int) parser.currentTokenLocation().getByteOffset();
        length = bytes.length - 1 - offset;
        return true;
    }

    private void read(String field, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (field.equals("op")) {
            op = parser.getText();
        } else if (field.equals("connectionId")) {
            connectionIds.add(parser.getText());
        } else if (field.equals("connectionIds") && token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                connectionIds.add(parser.getText());
                parser.skipChildren();
            }
        } else if (field.equals("message") && token.isStructStart()) {
            offset = (int) parser.currentTokenLocation().getByteOffset();
            parser.skipChildren();
            length = (int) parser.currentLocation().getByteOffset() - offset;
        }
    }

    public boolean isDrop() {
        return op.equals("drop");
    }

    public List<String> connectionIds() {
        return connectionIds;
    }

    /** Returns the whole envelope, of which {@link #offset} and {@link #length} mark the frame. */
    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }
}
