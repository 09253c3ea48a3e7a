package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Failure;
import dev.gamebase.core.internal.room.GameCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A parsed replay, which has been checked to be complete and of a format that this code reads. */
record ReplayFile(JsonNode header, List<Line> events) {
    /** A line after the header, with its number in the file. */
    record Line(int number, JsonNode json) {
        String kind() {
            return json.path("e").asText();
        }

        GameCall call() {
            return new GameCall(
                    json.path("callback").asText(),
                    json.path("n").asLong(),
                    json.path("memberId").textValue(),
                    json.path("type").textValue());
        }

        Failure failure() {
            return new Failure(
                    json.path("exception").asText(),
                    json.path("message").textValue(),
                    json.path("fatal").asBoolean());
        }
    }

    /** Says why a file cannot be run. */
    static final class Unusable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unusable(String message) {
            super(message);
        }
    }

    private static final com.fasterxml.jackson.databind.ObjectReader LINE_READER =
            Json.MAPPER.reader(com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static ReplayFile parse(String text) {
        List<String> rows = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .stripTrailing()
                .lines()
                .toList();
        JsonNode header = null;
        List<Line> events = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).isBlank()) {
                continue;
            }
            JsonNode json = read(rows.get(i));
            if (header == null) {
                header = checkedHeader(json, rows.get(i));
            } else if (json.path("e").isTextual()
                    && json.path("t").isIntegralNumber()
                    && json.path("n").isIntegralNumber()) {
                events.add(new Line(i + 1, json));
            } else if (json.has(ReplayWriter.FORMAT_FIELD)) {
                throw new Unusable("Line " + (i + 1) + " begins a second replay: a file holds one");
            } else {
                throw new Unusable(
                        i == rows.size() - 1 && json.isMissingNode()
                                ? "The replay is truncated: it breaks off in line " + (i + 1)
                                : "The replay is damaged: line " + (i + 1) + " is not an event");
            }
        }
        if (header == null) {
            throw new Unusable("The file is empty");
        }
        if (events.isEmpty() || !events.get(events.size() - 1).kind().equals("end")) {
            throw new Unusable(
                    "The replay is truncated: it stops after line " + rows.size() + ", without the match's outcome");
        }
        return new ReplayFile(header, events);
    }

    /** Returns the lines that a match must write again to be confirmed. */
    List<Line> decisive() {
        return events.stream()
                .filter(line -> !line.kind().equals(ReplayWriter.THREW))
                .toList();
    }

    JsonNode end() {
        return events.get(events.size() - 1).json();
    }

    private static JsonNode checkedHeader(JsonNode json, String row) {
        if (json.isMissingNode() && row.startsWith("{\"" + ReplayWriter.FORMAT_FIELD)) {
            throw new Unusable("The replay is truncated or damaged: its first line is not whole");
        }
        int format = json.path(ReplayWriter.FORMAT_FIELD).asInt();
        if (format < 1) {
            throw new Unusable("This is not a Gamebase replay, which is UTF-8 text with one JSON object a line and '"
                    + ReplayWriter.FORMAT_FIELD + "' in the first");
        }
        if (format > ReplayWriter.FORMAT) {
            throw new Unusable("The replay has the newer format " + format + ", and this Gamebase reads format "
                    + ReplayWriter.FORMAT + ": use a newer Gamebase");
        }
        for (String field : List.of("game", "stateVersion", "gameId", "startedAt", "seed", "members", "options")) {
            if (!json.hasNonNull(field)) {
                throw new Unusable("The replay is damaged: its first line has no '" + field + "'");
            }
        }
        return json;
    }

    private static JsonNode read(String row) {
        try {
            return LINE_READER.readTree(row);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
