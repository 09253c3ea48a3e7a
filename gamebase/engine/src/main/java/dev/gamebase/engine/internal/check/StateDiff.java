package dev.gamebase.engine.internal.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two states field by field, and names the first difference. Comparing their JSON would miss exactly what
 * Jackson does not write. It gives no values, which may be what players sent.
 */
final class StateDiff {
    private final boolean roundTrip;
    private final IdentityHashMap<Object, String> seen = new IdentityHashMap<>();
    private @Nullable String difference;

    private StateDiff(boolean roundTrip) {
        this.roundTrip = roundTrip;
    }

    /** Returns what a checkpoint loses of the state, with the remedy. */
    static Optional<String> afterRoundTrip(Object live, @Nullable Object restored) {
        return new StateDiff(true).run(live, restored);
    }

    static Optional<String> betweenRuns(Object first, @Nullable Object second) {
        return new StateDiff(false).run(first, second);
    }

    private Optional<String> run(Object live, @Nullable Object other) {
        compare("state", live, other, false);
        return Optional.ofNullable(difference);
    }

    /** Compares two values. A container inside a record is treated as immutable, so it may be shared. */
    private void compare(String path, @Nullable Object live, @Nullable Object other, boolean inRecord) {
        if (difference != null || (live == null && other == null)) {
            return;
        }
        if (live == null || other == null) {
            changed(path);
        } else if (live instanceof Map<?, ?>
                || live instanceof Collection<?>
                || live.getClass().isArray()) {
            if (isFirstVisit(path, live, other, !inRecord && isMutableContainer(live))) {
                compareContainers(path, live, other, inRecord);
            }
        } else if (live instanceof JsonNode) {
            requireEqual(path, live.toString(), other.toString());
        } else if (live.getClass() != other.getClass()) {
            otherClass(path, live, other);
        } else if (live instanceof Optional<?> optional) {
            compare(path, optional.orElse(null), ((Optional<?>) other).orElse(null), inRecord);
        } else if (live instanceof BigDecimal number) {
            requireEqual(path, number.compareTo((BigDecimal) other), 0);
        } else if (roundTrip && live instanceof Instant time && !time.equals(time.truncatedTo(ChronoUnit.MILLIS))) {
            difference = path + " is finer than the milliseconds in which times are stored."
                    + " If it comes from the system clock, use GameContext.now";
        } else if (live instanceof Enum<?> || isOfJdk(live.getClass())) {
            if (!live.equals(other)) {
                // Some, such as AtomicInteger and StringBuilder, have no equals of their own.
                requireEqual(path, live.toString(), other.toString());
            }
        } else {
            compareFields(path, live, other);
        }
    }

    private void compareContainers(String path, Object live, Object other, boolean inRecord) {
        if (!keepsItsKind(live, other)) {
            otherClass(path, live, other);
        } else if (live instanceof Map<?, ?> map) {
            Map<?, ?> otherMap = (Map<?, ?>) other;
            requireEqual(path + "'s keys", map.keySet(), otherMap.keySet());
            if (map instanceof LinkedHashMap<?, ?> || map instanceof SortedMap<?, ?>) {
                requireEqual(path + "'s order", new ArrayList<>(map.keySet()), new ArrayList<>(otherMap.keySet()));
            }
            map.forEach((key, value) -> compare(path + "[" + key + "]", value, otherMap.get(key), inRecord));
        } else {
            boolean unordered =
                    live instanceof Set<?> && !(live instanceof LinkedHashSet<?> || live instanceof SortedSet<?>);
            List<?> items = itemsOf(live, unordered);
            List<?> otherItems = itemsOf(other, unordered);
            requireEqual(path + "'s size", items.size(), otherItems.size());
            for (int i = 0; i < items.size() && difference == null; i++) {
                compare(path + "[" + i + "]", items.get(i), otherItems.get(i), inRecord);
            }
        }
    }

    private void compareFields(String path, Object live, Object other) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> type = live.getClass(); !isOfJdk(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !field.isSynthetic()
                        && !field.isAnnotationPresent(JsonIgnore.class)
                        && field.trySetAccessible()) {
                    fields.add(field);
                }
            }
        }
        if (!isFirstVisit(
                path, live, other, fields.stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers())))) {
            return;
        }
        for (Field field : fields) {
            try {
                compare(path + "." + field.getName(), field.get(live), field.get(other), live instanceof Record);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("The field was made accessible", e);
            }
        }
    }

    private boolean isFirstVisit(String path, Object live, Object other, boolean mutable) {
        String earlier = seen.putIfAbsent(live, path);
        // With @JsonIdentityInfo the copy is shared as the original is.
        boolean copyIsShared = seen.putIfAbsent(other, path) != null;
        if (earlier != null && mutable && roundTrip && !copyIsShared) {
            difference = earlier + " and " + path
                    + " are one object, and come back as two. Keep it in one place, and refer to it by an id or an index";
        }
        return earlier == null;
    }

    private void requireEqual(String path, Object live, Object other) {
        if (!live.equals(other)) {
            changed(path);
        }
    }

    private void changed(String path) {
        if (difference == null) {
            difference = roundTrip
                    ? path
                            + " comes back changed. Keep it in a field that is not transient and that Jackson can write in full, or mark a cache @JsonIgnore"
                    : path + " differed";
        }
    }

    private void otherClass(String path, Object live, Object other) {
        difference = roundTrip
                ? path + " is a " + live.getClass().getName() + " and comes back as a "
                        + other.getClass().getName()
                        + (live.getClass() == other.getClass()
                                ? " without its comparator. Use the natural order"
                                : ". Declare it with its concrete type, or give its interface @JsonTypeInfo")
                : path + " differed";
    }

    /** Returns whether the other container will treat further elements as the live one does. */
    private static boolean keepsItsKind(Object live, Object other) {
        return Stream.of(Map.class, Collection.class, Set.class, SortedMap.class, SortedSet.class, PriorityQueue.class)
                        .allMatch(kind -> !kind.isInstance(live) || kind.isInstance(other))
                && live.getClass().isArray() == other.getClass().isArray()
                && hasComparator(live) == hasComparator(other);
    }

    private static boolean hasComparator(Object container) {
        return (container instanceof SortedMap<?, ?> map && map.comparator() != null)
                || (container instanceof SortedSet<?> set && set.comparator() != null)
                || (container instanceof PriorityQueue<?> queue && queue.comparator() != null);
    }

    private static List<?> itemsOf(Object container, boolean unordered) {
        if (container instanceof Collection<?> collection) {
            return unordered
                    ? collection.stream()
                            .sorted(Comparator.comparing(Json::write))
                            .toList()
                    : new ArrayList<>(collection);
        }
        return IntStream.range(0, Array.getLength(container))
                .mapToObj(i -> Array.get(container, i))
                .toList();
    }

    private static boolean isMutableContainer(Object container) {
        String name = container.getClass().getName();
        return container.getClass().isArray()
                ? Array.getLength(container) > 0
                : !name.startsWith("java.util.ImmutableCollections") && !name.startsWith("java.util.Collections");
    }

    private static boolean isOfJdk(Class<?> type) {
        return type.getName().startsWith("java.");
    }
}
