package dev.gamebase.core.internal.delta;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, for each child of a new container, the old child that it is made from. Any choice gives a correct delta,
 * and a good one gives a small delta. Each child looks at a bounded number of candidates, so the time is linear.
 */
final class Alignment {
    private static final String ID = "\"id\"";
    private static final String TYPE = "\"type\"";

    /** How far to each side an element without a key is looked for. */
    private static final int WINDOW = 8;

    /** Costs are rough counts of bits. This one is for starting a new run. */
    private static final int JUMP_COST = 16;

    private static final int COMPARED_DEPTH = 3;

    private final List<JsonSpan> before;
    private final List<JsonSpan> after;
    private final Index byId = new Index(Alignment::id);
    private final Index byFirstField = new Index(Alignment::firstField);
    private final Index byText = new Index(element -> element);

    /** What the latest changed elements cost, by which an element that is out of step stands out. */
    private int typicalCost;

    private Alignment(List<JsonSpan> before, List<JsonSpan> after) {
        this.before = before;
        this.after = after;
    }

    /** Returns the index of each new child's source, or null if all children keep their places and names. */
    static int @Nullable [] of(JsonSpan before, JsonSpan after) {
        Alignment alignment = new Alignment(before.children(), after.children());
        return after.isObject() ? alignment.ofMembers() : alignment.ofElements();
    }

    private int @Nullable [] ofMembers() {
        int same = 0;
        while (same < Math.min(before.size(), after.size())
                && before.get(same).name.equals(after.get(same).name)) {
            same++;
        }
        if (same == before.size() && same == after.size()) {
            return null;
        }
        Map<String, Integer> byName = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            byName.put(before.get(i).name, i);
        }
        int[] sources = new int[after.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = byName.getOrDefault(after.get(i).name, i == 0 ? 0 : sources[i - 1]);
        }
        return sources;
    }

    private int @Nullable [] ofElements() {
        int[] sources = new int[after.size()];
        int next = 0;
        int jumps = 0;
        for (int i = 0; i < sources.length; i++) {
            sources[i] = sourceOf(i, next);
            jumps += sources[i] == next ? 0 : 1;
            next = sources[i] + 1;
        }
        if (before.size() != after.size()) {
            return sources;
        }
        return jumps == 0 || totalCost(IntStream.range(0, sources.length).toArray()) <= totalCost(sources)
                ? null
                : sources;
    }

    private int sourceOf(int at, int next) {
        JsonSpan element = after.get(at);
        boolean inRange = next < before.size();
        if (inRange && element.sameAs(before.get(next))) {
            return next;
        }
        JsonSpan id = id(element);
        if (id == null || !id.equals(firstField(element))) {
            return mostAlike(at, Math.min(next, before.size() - 1));
        }
        JsonSpan nextId = inRange ? id(before.get(next)) : null;
        if (nextId != null && id.sameAs(nextId)) {
            return next;
        }
        int known = byId.find(element);
        // A new element is made from its neighbour, which saves its names.
        return known >= 0 ? known : Math.max(0, next - 1);
    }

    private int mostAlike(int at, int next) {
        JsonSpan element = after.get(at);
        int copy = byText.find(element);
        if (copy >= 0 && equalRun(copy, at) == WINDOW && equalRun(next + 1, at + 1) < WINDOW) {
            return copy;
        }
        int best = next;
        int least = costOfRun(next, at);
        IntStream candidates =
                IntStream.of(byId.find(element), byFirstField.find(element), copy, at + before.size() - after.size());
        if (least > typicalCost + typicalCost / 4) {
            candidates = IntStream.concat(candidates, IntStream.rangeClosed(next - WINDOW, next + WINDOW));
        }
        for (int candidate : candidates.toArray()) {
            if (candidate >= 0 && candidate < before.size() && candidate != next) {
                int cost = JUMP_COST + costOfRun(candidate, at);
                if (cost < least) {
                    least = cost;
                    best = candidate;
                }
            }
        }
        typicalCost = Math.min(least, (3 * typicalCost + least + 3) / 4);
        return best;
    }

    /** Counts the unchanged elements from here on, up to a window's length. */
    private int equalRun(int source, int at) {
        int most = Math.min(WINDOW, Math.min(before.size() - source, after.size() - at));
        int length = 0;
        while (length < most && before.get(source + length).sameAs(after.get(at + length))) {
            length++;
        }
        return length;
    }

    /** One number says little about where it came from, so small elements are judged together with those after them. */
    private int costOfRun(int source, int at) {
        int length = after.get(at).children().isEmpty() ? WINDOW : 1;
        int cost = 0;
        for (int i = 0; i < length && at + i < after.size(); i++) {
            cost += cost(before.get(Math.min(source + i, before.size() - 1)), after.get(at + i), COMPARED_DEPTH);
        }
        return cost;
    }

    private long totalCost(int[] sources) {
        long total = 0;
        for (int i = 0; i < sources.length; i++) {
            total += sources[i] == (i == 0 ? 0 : sources[i - 1] + 1) ? 0 : JUMP_COST;
            total += cost(before.get(sources[i]), after.get(i), COMPARED_DEPTH);
        }
        return total;
    }

    private static int cost(JsonSpan from, JsonSpan to, int depth) {
        if (from.sameAs(to)) {
            return 0;
        }
        if (from.scale() >= 0 && to.scale() >= 0) {
            int places = Math.max(from.scale(), to.scale());
            return 4 + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(to.scaledTo(places) - from.scaledTo(places)));
        }
        if (depth == 0 || !from.opensLike(to)) {
            return 6 * to.length();
        }
        List<JsonSpan> old = from.children();
        List<JsonSpan> children = to.children();
        int cost = 0;
        for (int i = 0; i < children.size(); i++) {
            cost += cost(old.get(Math.min(i, old.size() - 1)), children.get(i), depth - 1);
        }
        return cost;
    }

    /** Finds an {@code id} among the first few members. The search is bounded, because an element may be a large map. */
    private static @Nullable JsonSpan id(JsonSpan element) {
        List<JsonSpan> members = element.children();
        for (int i = 0; i < Math.min(members.size(), 2 * WINDOW); i++) {
            if (members.get(i).name.equals(ID)) {
                return members.get(i);
            }
        }
        return null;
    }

    /** Returns the field that a game has declared as the key, if any. The name of a sealed type's case precedes it. */
    private static @Nullable JsonSpan firstField(JsonSpan element) {
        List<JsonSpan> fields = element.children();
        int first = fields.size() > 1 && fields.get(0).name.equals(TYPE) ? 1 : 0;
        return fields.isEmpty() ? null : fields.get(first);
    }

    /** The old elements by some part of them. It is built when it is first needed. */
    private final class Index {
        private final Function<JsonSpan, @Nullable JsonSpan> keyOf;
        private @Nullable Map<String, Integer> places;

        Index(Function<JsonSpan, @Nullable JsonSpan> keyOf) {
            this.keyOf = keyOf;
        }

        /** Returns the place of the first old element that has this one's key, or -1. */
        int find(JsonSpan element) {
            JsonSpan key = keyOf.apply(element);
            if (key == null) {
                return -1;
            }
            if (places == null) {
                places = new HashMap<>();
                for (int i = 0; i < before.size(); i++) {
                    JsonSpan old = keyOf.apply(before.get(i));
                    if (old != null) {
                        places.putIfAbsent(old.json(), i);
                    }
                }
            }
            return places.getOrDefault(key.json(), -1);
        }
    }
}
