package dev.gamebase.engine.internal.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.state.Containers;
import dev.gamebase.core.internal.state.StateCodec;
import dev.gamebase.core.internal.state.StateErrors;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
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
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two states field by field, and names the first difference. Comparing their JSON would miss exactly what
 * Jackson does not write. It gives no values, which may be what players sent.
 */
final class StateDiff {
    private static final int MAX_NAMED = 3;

    private final boolean roundTrip;
    private final IdentityHashMap<Object, String> seen = new IdentityHashMap<>();
    private final List<String> unordered = new ArrayList<>();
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

    /** Names the sets and maps whose order may be another after a restore, with the remedy. */
    static Optional<String> unrepeatableOrder(Object state) {
        StateDiff walk = new StateDiff(false);
        walk.compare("state", state, state, false);
        return walk.unordered.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The order of " + String.join(", ", walk.unordered)
                                + " may change in a restore. Make it a LinkedHashMap or LinkedHashSet, or with enums as keys an EnumMap or EnumSet");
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
        if (roundTrip
                && live == null
                && other != null
                && other.getClass().getName().startsWith("java.util.Optional")) {
            difference = path + " is null and comes back empty. Give it Optional.empty() in place of null";
        } else if (live == null || other == null) {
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
        } else if (live instanceof AtomicReference<?> reference) {
            compare(path, reference.get(), ((AtomicReference<?>) other).get(), inRecord);
        } else if (live instanceof Enum<?> || isOfJdk(live.getClass())) {
            compareJdkValues(path, live, other);
        } else {
            compareFields(path, live, other);
        }
    }

    private void compareJdkValues(String path, Object live, Object other) {
        // Some, such as AtomicInteger and StringBuilder, have no equals of their own. Others have no toString either.
        if (live.equals(other) || live.toString().equals(other.toString())) {
            return;
        }
        if (!live.toString().startsWith(live.getClass().getName() + "@")) {
            changed(path);
        } else if (roundTrip) {
            difference = path + " is a " + live.getClass().getName() + ", which cannot be stored. "
                    + StateErrors.remedyFor(live.getClass());
        }
    }

    private void compareContainers(String path, Object live, Object other, boolean inRecord) {
        if (unordered.size() < MAX_NAMED
                && (live instanceof Map<?, ?> || live instanceof Set<?>)
                && !Containers.hasRepeatableOrder(live)
                && (live instanceof Map<?, ?> map ? map.size() : ((Set<?>) live).size()) > 1) {
            unordered.add(path);
        }
        if (!keepsItsKind(live, other)) {
            otherClass(path, live, other);
        } else if (live instanceof Map<?, ?> map) {
            Map<?, ?> otherMap = (Map<?, ?>) other;
            if (roundTrip && !map.keySet().equals(otherMap.keySet())) {
                difference = path
                        + "'s keys come back changed. Use a record, an enum, text or a number as the key, and declare it with that type";
            }
            requireEqual(path + "'s keys", map.keySet(), otherMap.keySet());
            if (map instanceof LinkedHashMap<?, ?> || map instanceof SortedMap<?, ?>) {
                requireEqual(path + "'s order", new ArrayList<>(map.keySet()), new ArrayList<>(otherMap.keySet()));
            }
            map.forEach((key, value) -> compare(path + "[" + key + "]", value, otherMap.get(key), inRecord));
        } else {
            boolean anyOrder =
                    live instanceof Set<?> && !(live instanceof LinkedHashSet<?> || live instanceof SortedSet<?>);
            List<?> items = itemsOf(live, anyOrder);
            List<?> otherItems = itemsOf(other, anyOrder);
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
                        + remedyForClass(live)
                : path + " differed";
    }

    private static String remedyForClass(Object live) {
        if (Containers.comparatorOf(live) != null) {
            return " without its comparator. " + StateErrors.COMPARATOR;
        }
        return live instanceof IdentityHashMap<?, ?>
                ? ". Use a LinkedHashMap with ids as keys"
                : ". Declare it with its concrete type, or with a sealed interface of your own";
    }

    /** Returns whether the other container will treat further elements as the live one does. */
    private static boolean keepsItsKind(Object live, Object other) {
        return Stream.of(
                                Map.class,
                                Collection.class,
                                Set.class,
                                SortedMap.class,
                                SortedSet.class,
                                PriorityQueue.class,
                                IdentityHashMap.class)
                        .allMatch(kind -> !kind.isInstance(live) || kind.isInstance(other))
                && live.getClass().isArray() == other.getClass().isArray()
                && (Containers.comparatorOf(live) == null) == (Containers.comparatorOf(other) == null);
    }

    private static List<?> itemsOf(Object container, boolean unordered) {
        if (container instanceof Collection<?> collection) {
            return unordered
                    ? collection.stream()
                            .sorted(Comparator.comparing(item -> item == null
                                    ? ""
                                    : StateCodec.store(item).json().toString()))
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
