package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.engine.internal.Chore;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Stands in for the history: keeps finished matches, and reports every chore as done. */
final class Archive {
    final List<FinishedMatch> matches = new ArrayList<>();

    private final Map<Long, String> pieces = new HashMap<>();
    private final List<Event> done = new ArrayList<>();

    void collect(Effects effects, List<Chore> chores) {
        pieces.putAll(effects.changes().replay());
        for (Chore chore : chores) {
            if (chore.kind() == ChoreKind.RECORD_MATCH) {
                JsonNode data = chore.data();
                String replay = LongStream.range(
                                data.path("from").asLong(), data.path("to").asLong())
                        .mapToObj(pieces::remove)
                        .collect(Collectors.joining());
                matches.add(new FinishedMatch(data.path("record"), replay));
            }
            done.add(new Event.ChoreDone(chore.id()));
        }
    }

    List<Event> takeDone() {
        List<Event> events = List.copyOf(done);
        done.clear();
        return events;
    }
}
