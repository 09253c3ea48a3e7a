package dev.gamebase.load.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** One server message, read without building a tree. One instance is used for message after message. */
final class ServerMessage {
    String type = "";
    long seq;

    /** The {@code seq} of the view that a delta applies to. */
    long baseSeq;
    /** The payload's byte offsets in the frame, for a player that parses all of it. */
    int payloadFrom;

    int payloadTo;
    /** A payload that is a string, or the payload's {@code from}, {@code stage}, {@code code} or {@code reason}. */
    String word = "";
    /** The payload's {@code n}, {@code inputSeq} or {@code ackedInputSeq}; -1 for none. */
    long number;

    long heartbeatMillis;

    /** Reads the object at whose start the parser stands. */
    void read(JsonParser parser) throws IOException {
        type = "";
        word = "";
        seq = 0;
        baseSeq = 0;
        number = -1;
        payloadFrom = 0;
        payloadTo = 0;
        heartbeatMillis = 0;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            switch (name) {
                case "type" -> type = parser.getText();
                case "seq" -> seq = parser.getValueAsLong();
                case "prevSeq" -> baseSeq = baseSeq == 0 ? parser.getValueAsLong() : baseSeq;
                case "baseSeq" -> baseSeq = parser.getValueAsLong();
                case "payload" -> readPayload(parser, value);
                default -> parser.skipChildren();
            }
        }
    }

    private void readPayload(JsonParser parser, JsonToken first) throws IOException {
        boolean whole = type.equals("view") || type.isEmpty();
        if (whole) {
            payloadFrom = (int) parser.currentTokenLocation().getByteOffset();
        }
        if (first == JsonToken.VALUE_STRING) {
            word = parser.getText();
        } else if (first == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                switch (name) {
                    case "from", "stage", "code", "reason" -> word = parser.getValueAsString("");
                    case "n", "inputSeq", "ackedInputSeq" -> number = parser.getValueAsLong(-1);
                    case "heartbeatMillis" -> heartbeatMillis = parser.getValueAsLong();
                    default -> {}
                }
                parser.skipChildren();
            }
        }
        parser.skipChildren();
        if (whole) {
            parser.finishToken();
            payloadTo = (int) parser.currentLocation().getByteOffset();
        }
    }
}
