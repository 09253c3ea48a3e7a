package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.message.RecordBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the options of a start event that had no effect, which are most often misspelt. */
public final class IgnoredOptions {
    private static final int MAX_WARNINGS = 16;

    private IgnoredOptions() {}

    /** Returns a sentence for each field of the event's {@code options} that the checked start does not have. */
    public static List<String> warnings(JsonNode event, MatchStart start) {
        ObjectNode used = OptionsJson.write(start.options());
        used.putIfAbsent("minPlayers", used.nullNode());
        start.settings().properties().forEach(field -> used.set(field.getKey(), field.getValue()));
        List<String> warnings = new ArrayList<>();
        collect("options", event.path("options"), used, warnings);
        return warnings;
    }

    private static void collect(String path, JsonNode given, JsonNode used, List<String> warnings) {
        for (int i = 0; given.isArray() && i < Math.min(given.size(), used.size()); i++) {
            collect(path + "[" + i + "]", given.path(i), used.path(i), warnings);
        }
        for (Map.Entry<String, JsonNode> field : given.properties()) {
            String name = field.getKey();
            if (used.has(name)) {
                collect(path + "." + name, field.getValue(), used.path(name), warnings);
            } else if (!field.getValue().isNull() && warnings.size() < MAX_WARNINGS) {
                warnings.add(
                        RecordBinder.quote(path + "." + name) + " is not known, and was ignored" + hint(name, used));
            }
        }
    }

    private static String hint(String name, JsonNode used) {
        String letters = name.replaceAll("[^A-Za-z0-9]", "");
        return used.properties().stream()
                .map(Map.Entry::getKey)
                .filter(letters::equalsIgnoreCase)
                .findFirst()
                .map(known -> ". Did you mean '" + known + "'?")
                .orElse("");
    }
}
