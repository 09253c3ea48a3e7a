package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.ReplayFile.Line;
import dev.gamebase.core.internal.match.Replays.Result;
import dev.gamebase.core.internal.match.Replays.Status;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Feeds a replay's events to a new match, which must write the same replay. */
final class ReplayVerifier {
    private final ReplayFile file;
    private final TypedGame<?, ?> loaded;
    private final ReplayContext room;
    private final long startedAt;

    ReplayVerifier(ReplayFile file, TypedGame<?, ?> loaded) {
        this.file = file;
        this.loaded = loaded;
        room = new ReplayContext(file);
        startedAt = room.now;
    }

    Result verify() {
        StagedMatch<?, ?> match = start();
        room.written.removeFirst();
        Line agreed = new Line(1, file.header());
        for (Line line : file.decisive()) {
            Optional<String> difference = runToLine(line, match);
            if (difference.isPresent()) {
                return new Result(
                        Status.DIVERGED,
                        "The replay diverges at line " + line.number() + " (" + describe(line)
                                + "): " + difference.get() + ". It last agreed at line " + agreed.number() + " ("
                                + describe(agreed)
                                + "). Either the file or the rules have changed, or " + loaded.className()
                                + " depends on something outside "
                                + "its state, such as the system clock or Math.random: use GameContext.now and GameContext.random");
            }
            agreed = line;
        }
        JsonNode end = file.end();
        return new Result(
                Status.CONFIRMED,
                "Confirmed: match " + file.header().path("gameId") + " of "
                        + loaded.spec().name() + " ends after " + seconds(end) + " as "
                        + end.path("reason").asText() + " with " + end.path("result"));
    }

    private StagedMatch<?, ?> start() {
        JsonNode header = file.header();
        List<Member> members = new ArrayList<>();
        header.path("members").forEach(member -> members.add(MemberJson.read(member)));
        try {
            return loaded.start(
                    new Match.Setup(
                            header.path("gameId").asText(),
                            members,
                            OptionsJson.read(header.path("options")),
                            header.path("settings"),
                            header.path("inLobby").asBoolean(),
                            MatchTerms.in(header)),
                    room,
                    ProfileState.ofReplay(header));
        } catch (Refusal e) {
            throw new ReplayFile.Unusable("The replay's options or settings do not fit the game: " + e.getMessage());
        }
    }

    /** Runs the match until it writes its next line, and returns how that differs from the recorded one. */
    private Optional<String> runToLine(Line line, StagedMatch<?, ?> match) {
        long time = startedAt + line.json().path("t").asLong();
        while (room.written.isEmpty()
                && match.matchState().fired < line.json().path("n").asLong()) {
            long deadline = match.nextDeadline();
            if (deadline > time || deadline == RoomMachine.NEVER) {
                return Optional.of("a timer or tick that had fired by then is not due");
            }
            room.now = Math.max(room.now, deadline);
            match.fire();
        }
        if (room.written.isEmpty()) {
            room.now = time;
            try {
                apply(line, match);
            } catch (Refusal refusal) {
                // A refusal by the game itself comes after the line is written, and is no divergence.
                if (room.written.isEmpty()) {
                    return Optional.of("the message is now refused: " + refusal.getMessage());
                }
            }
        }
        if (room.written.isEmpty()) {
            return Optional.of(
                    line.kind().equals("end") ? "the match does not end there" : "the match does not come to that");
        }
        return difference(line.json(), Json.read(room.written.removeFirst()));
    }

    private void apply(Line line, StagedMatch<?, ?> match) {
        JsonNode json = line.json();
        String memberId = json.path("memberId").asText();
        switch (line.kind()) {
            case "enter" -> match.enter(MemberJson.read(json));
            case "disconnect" -> match.disconnect(memberId);
            case "leave" -> match.leave(memberId);
            case "undelivered" -> match.undelivered(memberId);
            case "message" -> match.message(memberId, json.path("type").asText(), json.path("fields"));
            case "profiles" ->
                match.profiles.seat(Json.MAPPER.convertValue(json.path("members"), new TypeReference<>() {}));
            case "call" -> match.callResult(json.path("name").asText(), json.path("request"), json.get("outcome"));
            case "backend" ->
                match.backendMessage(
                        json.path("key").asText(), json.path("type").asText(), json.path("fields"));
            case ReplayWriter.TAKEN -> {}
            case "outage" -> match.outage(json.path("millis").asLong());
            case "skip" -> match.skipBacklog(startedAt + json.path("horizon").asLong());
            case "stop" ->
                match.end(Arrays.stream(GameEndReason.values())
                        .filter(reason -> Json.tree(reason).equals(json.path("reason")))
                        .findFirst()
                        .orElseThrow(() -> damaged(line)));
            case ReplayWriter.FAILED -> {
                // Views are not sent here and no actor dies, so no call meets a failure of those.
                if (line.failure().fatal()) {
                    match.advanceClock();
                    match.fail(line.call(), line.failure(), null);
                }
            }
            case "check", "asset", "end" -> {}
            default -> throw damaged(line);
        }
    }

    private static ReplayFile.Unusable damaged(Line line) {
        return new ReplayFile.Unusable("The replay is damaged: line " + line.number() + " is not a known event");
    }

    private static Optional<String> difference(JsonNode recorded, JsonNode actual) {
        if (!recorded.path("e").equals(actual.path("e"))) {
            return Optional.of(
                    actual.path("e").asText().equals("end")
                            ? "the match has already ended at " + seconds(actual) + " as "
                                    + actual.path("reason").asText()
                            : "the match comes to a line of the kind " + actual.path("e") + " first");
        }
        for (String field : List.of("reason", "result", "t", "n", "draws", "h", "views")) {
            JsonNode was = recorded.path(field);
            JsonNode is = actual.path(field);
            if (!canonical(was).equals(canonical(is))) {
                return Optional.of(
                        switch (field) {
                            case "t", "n" -> "timers or ticks fired at other times";
                            case "draws" -> "the game has drawn " + is + " random values, not " + was;
                            case "h" -> "the game has sent other messages";
                            case "views" -> "the members' views differ";
                            default -> "the " + field + " is " + is + ", not " + was;
                        });
            }
        }
        return Optional.empty();
    }

    /** Returns a form that compares equal whatever the order of items, since JSON cannot tell a list from a set. */
    private static Object canonical(JsonNode node) {
        if (node.isObject()) {
            Map<String, Object> fields = new HashMap<>();
            node.properties().forEach(field -> fields.put(field.getKey(), canonical(field.getValue())));
            return fields;
        }
        if (node.isArray()) {
            Map<Object, Integer> counts = new HashMap<>();
            node.forEach(item -> counts.merge(canonical(item), 1, Integer::sum));
            return List.of(counts);
        }
        // Tools such as jq write 2.0 as 2.
        return node.isNumber() && Double.isFinite(node.doubleValue())
                ? node.decimalValue().stripTrailingZeros()
                : node;
    }

    private static String describe(Line line) {
        JsonNode json = line.json();
        if (!json.has("e")) {
            return "the start";
        }
        return line.kind() + (json.has("type") ? " " + json.path("type") : "")
                + (json.has("memberId") ? " of " + json.path("memberId") : "") + " at " + seconds(json);
    }

    private static String seconds(JsonNode line) {
        return String.format(Locale.ROOT, "%.3f s", line.path("t").asLong() / 1000.0);
    }
}
