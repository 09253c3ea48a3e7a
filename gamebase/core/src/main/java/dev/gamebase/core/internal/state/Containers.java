package dev.gamebase.core.internal.state;

import com.fasterxml.jackson.databind.JavaType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Describes a JDK collection or map, and makes another that will order its elements in the same way. */
public final class Containers {
    private static final Set<Class<?>> SORTED = Set.of(
            TreeMap.class,
            TreeSet.class,
            PriorityQueue.class,
            ConcurrentSkipListMap.class,
            ConcurrentSkipListSet.class);
    private static final Set<Class<?>> NAMED = Set.of(EnumMap.class, ArrayDeque.class, LinkedList.class, Stack.class);
    private static final Map<String, Comparator<?>> COMPARATORS = Map.of(
            "ascending", Comparator.<String>naturalOrder(),
            "descending", Collections.reverseOrder(),
            "ignoringCase", String.CASE_INSENSITIVE_ORDER);

    /** The detail of a sorted container whose comparator only the game's code can supply. */
    private static final String OWN_COMPARATOR = "comparator";

    private static final ClassValue<Boolean> HAS_HASH_MAP_FIELD = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.getName().startsWith("java.")
                    && (get(type.getSuperclass())
                            || Arrays.stream(type.getDeclaredFields())
                                    .anyMatch(field ->
                                            field.getGenericType().getTypeName().contains(HashMap.class.getName())));
        }
    };

    private Containers() {}

    /** Returns the comparator of a sorted container, or null. */
    public static @Nullable Comparator<?> comparatorOf(@Nullable Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    /** Returns whether the order of a set or map is the same in every process and after every restore. */
    public static boolean hasRepeatableOrder(Object container) {
        Class<?> type = container.getClass();
        if (type == HashMap.class || type == HashSet.class) {
            return keysOf(container).stream().allMatch(Containers::hasRepeatableHash);
        }
        return container instanceof LinkedHashMap<?, ?>
                || container instanceof LinkedHashSet<?>
                || container instanceof SortedMap<?, ?>
                || container instanceof SortedSet<?>
                || container instanceof EnumMap<?, ?>
                || container instanceof EnumSet<?>;
    }

    static boolean hasHashMapField(Class<?> type) {
        return HAS_HASH_MAP_FIELD.get(type);
    }

    /**
     * Returns null for what is no container, and for those that come back well as an ArrayList or a LinkedHashMap.
     *
     * @param mayBeDeclaredHashMap whether a LinkedHashMap needs a note too, since it would come back as a HashMap
     */
    static @Nullable Note noteOf(@Nullable Object value, boolean mayBeDeclaredHashMap) {
        if (!(value instanceof Collection<?> || value instanceof Map<?, ?>)) {
            return null;
        }
        Class<?> type = value.getClass();
        if (SORTED.contains(type)) {
            return new Note(type.getSimpleName(), nameOf(comparatorOf(value)));
        }
        if (NAMED.contains(type)) {
            return new Note(type.getSimpleName(), "");
        }
        if (value instanceof EnumSet<?>) {
            return new Note("EnumSet", "");
        }
        if ((type == HashMap.class || type == HashSet.class) && hasRepeatableOrder(value)) {
            return new Note(type.getSimpleName(), Integer.toString(bucketsOf(value)));
        }
        if (value instanceof Set<?>) {
            return new Note("LinkedHashSet", "");
        }
        return type == HashMap.class || (type == LinkedHashMap.class && mayBeDeclaredHashMap)
                ? new Note("LinkedHashMap", "")
                : null;
    }

    /**
     * Returns an empty container of the noted kind, or null if there is none for the declared type.
     *
     * @param initial what the field holds before it is restored, which supplies a comparator of the game's own
     */
    @SuppressWarnings({"rawtypes", "unchecked", "JdkObsolete"})
    static @Nullable Object create(Note note, JavaType declared, @Nullable Object initial) {
        Comparator comparator =
                note.detail().equals(OWN_COMPARATOR) ? comparatorOf(initial) : COMPARATORS.get(note.detail());
        if (comparator == null && note.detail().equals(OWN_COMPARATOR)) {
            return null;
        }
        Class key = (declared.isMapLikeType() ? declared.getKeyType() : declared.getContentType()).getRawClass();
        Object made = switch (note.kind()) {
            case "TreeMap" -> new TreeMap<>(comparator);
            case "TreeSet" -> new TreeSet<>(comparator);
            case "PriorityQueue" -> new PriorityQueue<>(comparator);
            case "ConcurrentSkipListMap" -> new ConcurrentSkipListMap<>(comparator);
            case "ConcurrentSkipListSet" -> new ConcurrentSkipListSet<>(comparator);
            case "EnumMap" -> key.isEnum() ? new EnumMap(key) : null;
            case "EnumSet" -> key.isEnum() ? EnumSet.noneOf(key) : null;
            case "ArrayDeque" -> new ArrayDeque<>();
            case "LinkedList" -> new LinkedList<>();
            case "Stack" -> new Stack<>();
            case "HashMap" -> new HashMap<>(Integer.parseInt(note.detail()));
            case "HashSet" -> new HashSet<>(Integer.parseInt(note.detail()));
            case "LinkedHashMap" -> new LinkedHashMap<>();
            case "LinkedHashSet" -> new LinkedHashSet<>();
            default -> null;
        };
        return declared.getRawClass().isInstance(made) ? made : null;
    }

    static Collection<?> keysOf(Object container) {
        return container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
    }

    private static String nameOf(@Nullable Comparator<?> comparator) {
        if (comparator == null) {
            return "";
        }
        return COMPARATORS.entrySet().stream()
                .filter(known -> known.getValue().equals(comparator))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(OWN_COMPARATOR);
    }

    /**
     * Returns the size of a hash table, which decides its order and never shrinks. The JDK has no getter for it, but a
     * spliterator halves the table's range each time that it is split.
     */
    private static int bucketsOf(Object table) {
        Collection<?> keys = keysOf(table);
        Spliterator<?> range = keys.spliterator();
        int buckets = 1;
        while (range.trySplit() != null) {
            buckets *= 2;
        }
        return buckets == 1 && keys.isEmpty() ? plannedBucketsOf(table) : buckets;
    }

    /** Returns the size of a table that is not allocated yet. Only the documented serial form shows it. */
    private static int plannedBucketsOf(Object empty) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(empty);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The capacity is followed by a set's load factor, the size, and a byte that ends the object.
        int after = (empty instanceof Set<?> ? Float.BYTES : 0) + Integer.BYTES + 1;
        return ByteBuffer.wrap(bytes.toByteArray()).getInt(bytes.size() - after - Integer.BYTES);
    }

    /** An enum's hash code, for one, is another in each process. */
    private static boolean hasRepeatableHash(@Nullable Object key) {
        if (key instanceof List<?> list) {
            return list.stream().allMatch(Containers::hasRepeatableHash);
        }
        if (key instanceof Record) {
            for (Field field : key.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !field.getType().isPrimitive()
                        && !hasRepeatableHash(valueOf(field, key))) {
                    return false;
                }
            }
            return true;
        }
        return key == null
                || key instanceof String
                || key instanceof Number
                || key instanceof Character
                || key instanceof Boolean
                || key instanceof UUID
                || key instanceof TemporalAmount
                || (key instanceof TemporalAccessor && !(key instanceof Enum<?>));
    }

    private static @Nullable Object valueOf(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("The field was made accessible", e);
        }
    }
}
