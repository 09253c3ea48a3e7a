package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.engine.internal.Chore;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Stands in for the world outside a room: keeps finished matches, and does the chores. */
final class Archive {
    final List<FinishedMatch> matches = new ArrayList<>();

    private final Map<ChoreKind, Function<Chore, Optional<JsonNode>>> handlers;
    private final Map<Long, String> pieces = new HashMap<>();
    private final List<Event> done = new ArrayList<>();

    /** When each chore that got no result is given up. */
    private final Map<Long, Long> unanswered = new HashMap<>();

    private boolean awaited;

    /**
     * @param handlers each is asked once for a chore's result. Without a result the chore waits until it is given up. A
     *     chore without a handler succeeds.
     */
    Archive(Map<ChoreKind, Function<Chore, Optional<JsonNode>>> handlers) {
        this.handlers = handlers;
    }

    void beginReplayWith(String firstPiece) {
        pieces.put(0L, firstPiece);
    }

    void collect(Effects effects, List<Chore> chores) {
        // A piece that the room erases during play has gone to the history, which these pieces stand for.
        effects.changes().replay().forEach((number, piece) -> {
            if (!piece.isEmpty()) {
                pieces.put(number, piece);
            }
        });
        for (Chore chore : chores) {
            if (chore.kind().equals(ChoreKind.RECORD_MATCH)) {
                matches.add(take(chore));
            }
            Function<Chore, Optional<JsonNode>> handler = handlers.get(chore.kind());
            if (handler == null) {
                done.add(new Event.ChoreDone(chore.id(), Json.object()));
            } else if (!unanswered.containsKey(chore.id())) {
                Optional<JsonNode> result = handler.apply(chore);
                result.ifPresentOrElse(
                        value -> done.add(new Event.ChoreDone(chore.id(), value)),
                        () -> unanswered.put(chore.id(), chore.giveUpAt()));
                awaited |= result.isPresent();
            }
        }
    }

    /** Returns the match that a {@code RECORD_MATCH} chore stores, and forgets the pieces of its replay. */
    FinishedMatch take(Chore chore) {
        JsonNode data = chore.data();
        String replay = LongStream.range(
                        data.path("from").asLong(), data.path("to").asLong())
                .mapToObj(pieces::remove)
                .collect(Collectors.joining());
        return new FinishedMatch(data.path("record"), data.path("whole").asBoolean() ? replay : null);
    }

    /** Returns whether a handler has given a result that the room has not seen. */
    boolean hasResults() {
        return awaited;
    }

    long nextGiveUp() {
        return unanswered.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
    }

    List<Event> takeDone() {
        List<Event> events = List.copyOf(done);
        done.clear();
        awaited = false;
        return events;
    }

    List<Event> takeGivenUp(long now) {
        List<Long> ids = unanswered.entrySet().stream()
                .filter(entry -> entry.getValue() <= now)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        ids.forEach(unanswered::remove);
        return ids.stream().<Event>map(id -> new Event.ChoreDone(id, null)).toList();
    }
}
