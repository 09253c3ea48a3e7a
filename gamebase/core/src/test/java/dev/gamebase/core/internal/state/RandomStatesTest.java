package dev.gamebase.core.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RandomStatesTest {
    enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    record Square(int x, int y) {}

    record Name(String text) {}

    record Lot(Suit suit, BigDecimal price, Duration time, ZonedDateTime at) {}

    sealed interface Card {}

    record Plain(Suit suit, BigDecimal worth) implements Card {}

    record Blank() implements Card {}

    record Token(String type) implements Card {}

    record Pile(List<Card> cards, Map<Suit, Duration> times) implements Card {}

    enum Joker implements Card {
        RED,
        BLACK
    }

    record Numbers(
            byte b,
            short s,
            int i,
            long l,
            float f,
            double d,
            Long boxed,
            Double boxedDouble,
            BigInteger whole,
            BigDecimal decimal,
            OptionalInt someInt,
            OptionalLong someLong,
            OptionalDouble someDouble,
            BitSet bits,
            AtomicLong counter) {}

    record Texts(
            boolean flag,
            char c,
            String text,
            StringBuilder builder,
            UUID id,
            URI uri,
            Locale locale,
            Currency currency) {}

    record Times(
            Instant instant,
            Duration duration,
            Period period,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            OffsetTime offsetTime,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            ZoneId zone,
            ZoneOffset zoneOffset,
            Year year,
            YearMonth yearMonth,
            MonthDay monthDay,
            DayOfWeek day,
            Date old) {}

    record Keys(
            Map<Square, Card> squares,
            Map<Name, Long> names,
            Map<Lot, Suit> lots,
            Map<Card, Integer> cards,
            Map<List<Integer>, String> paths,
            Map<ZonedDateTime, Integer> zoned,
            Map<OffsetDateTime, Integer> offsets,
            Map<Instant, Integer> instants,
            Map<Duration, Integer> durations,
            Map<LocalTime, Integer> times,
            Map<BigDecimal, Integer> prices,
            Map<Character, Integer> letters,
            Map<UUID, Integer> ids,
            Map<Double, Integer> doubles) {}

    static final class State {
        Numbers numbers;
        Texts texts;
        Times times;
        Keys keys;
        Card card;
        Optional<Card> maybe;
        Optional<BigDecimal> bid;
        Card[] hand;
        byte[] bytes;
        char[] letters;
        double[][] grid;
        Duration[] laps;
        List<Times> history;
        List<String> words;
        Collection<Integer> anyCollection;
        Queue<Long> queue;
        Deque<Square> snake;
        Set<String> tags;
        Set<Suit> suits;
        Set<Square> visited;
        Set<Card> discards;
        HashSet<Lot> lots;
        SortedSet<Integer> ranks;
        EnumSet<Suit> trumps;
        Map<Suit, Integer> tricks;
        HashMap<Suit, BigDecimal> stakes;
        EnumMap<Suit, List<Duration>> waits;
        NavigableMap<String, Instant> seen;
        Map<String, Map<Integer, Set<String>>> nested;
    }

    private static final String[] ZONES = {"Europe/Paris", "America/St_Johns", "UTC", "Z", "+05:45"};
    private static final String[] PIECES = {"a", "B", "/", "~0", "\"", "\\", "{", " ", "é", "😀", "\n", "0", "type"};

    @Test
    void aRandomStateComesBackEqualAndInTheSameOrder() throws Exception {
        for (int seed = 0; seed < Integer.getInteger("states.seeds", 150); seed++) {
            Random random = new Random(seed);
            State state = new State();
            for (Field field : State.class.getDeclaredFields()) {
                field.set(state, make(field.getGenericType(), random, 0));
            }
            State restored = throughText(state, State.class);
            assertSame("seed " + seed + ": state", state, restored);

            // A hash table that has only been filled in the same order could still grow in another.
            for (int i = 0; i < 20; i++) {
                String tag = text(random);
                if (state.tags instanceof HashSet || state.tags instanceof TreeSet) {
                    state.tags.add(tag);
                    restored.tags.add(tag);
                }
                if (state.nested instanceof HashMap) {
                    state.nested.put(tag, Map.of());
                    restored.nested.put(tag, Map.of());
                }
            }
            assertSame("seed " + seed + ": tags", state.tags, restored.tags);
            assertSame("seed " + seed + ": nested", state.nested, restored.nested);
        }
    }

    @Test
    void halfOfASurrogatePairComesBack() {
        Name cut = new Name("a😀".substring(0, 2));

        assertThat(throughText(cut, Name.class)).isEqualTo(cut);
    }

    static <T> T throughText(T value, Class<T> type) {
        return StateCodec.restore(stored(value), type);
    }

    static StoredValue stored(Object value) {
        JsonNode saved =
                Json.read(new String(Json.write(StateCodec.store(value)).getBytes(UTF_8), UTF_8));
        return new StoredValue(saved.path("json"), saved.path("exact"));
    }

    private static void assertSame(String path, Object live, Object restored) throws Exception {
        // A key never changes, so the kind of a container within it does not matter.
        boolean sameKind = !path.contains(" keys");
        if (live instanceof Map<?, ?> map) {
            assertSame(path + " keys", new ArrayList<>(map.keySet()), new ArrayList<>(((Map<?, ?>) restored).keySet()));
            assertSame(
                    path + " values", new ArrayList<>(map.values()), new ArrayList<>(((Map<?, ?>) restored).values()));
            if (sameKind) {
                assertThat(restored instanceof EnumMap).as(path).isEqualTo(live instanceof EnumMap);
                assertThat(Containers.comparatorOf(restored)).as(path).isEqualTo(Containers.comparatorOf(live));
            }
        } else if (live instanceof Collection<?> items) {
            assertSame(path, items.toArray(), ((Collection<?>) restored).toArray());
            for (Class<?> kind :
                    List.of(Set.class, SortedSet.class, EnumSet.class, ArrayDeque.class, PriorityQueue.class)) {
                assertThat(!sameKind || kind.isInstance(restored) == kind.isInstance(live))
                        .as(path + " is a " + kind)
                        .isTrue();
            }
        } else if (live.getClass().isArray()) {
            assertThat(Array.getLength(restored)).as(path).isEqualTo(Array.getLength(live));
            for (int i = 0; i < Array.getLength(live); i++) {
                assertSame(path + "[" + i + "]", Array.get(live, i), Array.get(restored, i));
            }
        } else if (live instanceof Record || live instanceof State) {
            assertThat(restored).as(path).hasSameClassAs(live);
            for (Field field : live.getClass().getDeclaredFields()) {
                field.setAccessible(true);
                assertSame(path + "." + field.getName(), field.get(live), field.get(restored));
            }
        } else if (live instanceof AtomicLong || live instanceof StringBuilder) {
            assertThat(restored).as(path).hasToString(live.toString());
        } else {
            assertThat(live.equals(restored))
                    .as("%s was %s and is %s", path, live, restored)
                    .isTrue();
        }
    }

    private static Object make(Type type, Random random, int depth) throws Exception {
        if (type instanceof ParameterizedType generic) {
            return container((Class<?>) generic.getRawType(), generic.getActualTypeArguments(), random, depth + 1);
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), random.nextInt(4));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, make(raw.getComponentType(), random, depth + 1));
            }
            return array;
        } else if (raw.isEnum()) {
            return pick(random, raw.getEnumConstants());
        } else if (raw == Card.class) {
            return make(pick(random, raw.getPermittedSubclasses()), random, depth + 1);
        } else if (raw.isRecord()) {
            List<Object> values = new ArrayList<>();
            for (RecordComponent component : raw.getRecordComponents()) {
                values.add(make(component.getGenericType(), random, depth));
            }
            return raw.getDeclaredConstructors()[0].newInstance(values.toArray());
        }
        return scalar(raw.getSimpleName().toLowerCase(Locale.ROOT), random);
    }

    private static Object scalar(String type, Random random) {
        int nanos = pick(random, 0, 5_000_000, 1, random.nextInt(1_000_000_000));
        Instant instant = Instant.ofEpochSecond(random.nextInt(), nanos);
        ZonedDateTime zoned = instant.atZone(ZoneId.of(pick(random, ZONES)));
        double fraction = pick(
                random, -0.0, 0.1, Double.NaN, Double.NEGATIVE_INFINITY, Double.longBitsToDouble(random.nextLong()));
        return switch (type) {
            case "byte" -> (byte) random.nextInt();
            case "short" -> (short) random.nextInt();
            case "int", "integer" -> pick(random, random.nextInt(10), random.nextInt());
            case "long" -> pick(random, 1L, Long.MIN_VALUE, random.nextLong());
            case "float" -> pick(random, (float) fraction, Float.intBitsToFloat(random.nextInt()));
            case "double" -> fraction;
            case "boolean" -> random.nextBoolean();
            case "char", "character" -> (char) random.nextInt(0x800);
            case "biginteger" -> new BigInteger(random.nextInt(200), random);
            case "bigdecimal" ->
                pick(
                        random,
                        new BigDecimal("0.50"),
                        BigDecimal.ONE,
                        new BigDecimal("1E+400"),
                        new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(40) - 10));
            case "optionalint" -> pick(random, OptionalInt.empty(), OptionalInt.of(random.nextInt()));
            case "optionallong" -> pick(random, OptionalLong.empty(), OptionalLong.of(random.nextLong()));
            case "optionaldouble" -> pick(random, OptionalDouble.empty(), OptionalDouble.of(fraction));
            case "bitset" -> BitSet.valueOf(random.longs(random.nextInt(3)).toArray());
            case "atomiclong" -> new AtomicLong(random.nextLong());
            case "string" -> text(random);
            case "stringbuilder" -> new StringBuilder().append(text(random)).reverse();
            case "uuid" -> new UUID(random.nextLong(), random.nextLong());
            case "uri" -> URI.create("https://example.com/" + random.nextInt());
            case "locale" -> pick(random, Locale.ROOT, Locale.KOREA, Locale.forLanguageTag("zh-Hant-TW"));
            case "currency" -> Currency.getInstance(pick(random, "EUR", "JPY"));
            case "instant" -> pick(random, instant, instant, Instant.MAX, Instant.MIN, Instant.EPOCH);
            case "duration" ->
                pick(
                        random,
                        Duration.ofSeconds(1).dividedBy(60),
                        Duration.ofNanos(nanos),
                        Duration.ofSeconds(random.nextInt(), nanos),
                        Duration.ofSeconds(Long.MAX_VALUE),
                        Duration.ZERO);
            case "period" -> Period.of(random.nextInt(9), random.nextInt(20), -random.nextInt(50));
            case "localdate" -> pick(random, zoned.toLocalDate(), LocalDate.MAX);
            case "localtime" -> zoned.toLocalTime();
            case "localdatetime" -> pick(random, zoned.toLocalDateTime(), LocalDateTime.MIN);
            case "offsettime" -> zoned.toOffsetDateTime().toOffsetTime();
            case "offsetdatetime" -> zoned.toOffsetDateTime();
            case "zoneddatetime" -> zoned;
            case "zoneid" -> zoned.getZone();
            case "zoneoffset" -> zoned.getOffset();
            case "year" -> Year.from(zoned);
            case "yearmonth" -> YearMonth.from(zoned);
            case "monthday" -> MonthDay.from(zoned);
            case "date" -> Date.from(instant);
            default -> throw new IllegalArgumentException(type);
        };
    }

    @SuppressWarnings({"rawtypes", "unchecked", "JdkObsolete"})
    private static Object container(Class<?> declared, Type[] arguments, Random random, int depth) throws Exception {
        if (declared == Optional.class) {
            return random.nextBoolean() ? Optional.empty() : Optional.of(make(arguments[0], random, depth));
        }
        Class element = arguments[0] instanceof Class known ? known : List.class;
        Map entries = new LinkedHashMap();
        for (int i = depth > 3 ? 0 : pick(random, 0, 2, 5, depth == 1 ? 14 : 1); i > 0; i--) {
            entries.put(make(arguments[0], random, depth), make(arguments[arguments.length - 1], random, depth));
        }
        List<Object> kinds = new ArrayList<>(Arrays.asList(
                new ArrayList<>(),
                new LinkedList<>(),
                new ArrayDeque<>(),
                new Stack<>(),
                new HashSet<>(),
                new HashSet<>(200),
                new LinkedHashSet<>(),
                new HashMap<>(),
                new HashMap<>(2),
                new LinkedHashMap<>()));
        if (Comparable.class.isAssignableFrom(element)) {
            kinds.addAll(List.of(
                    new TreeSet<>(),
                    new TreeSet(Comparator.reverseOrder()),
                    new PriorityQueue<>(),
                    new TreeMap<>(),
                    new TreeMap(Comparator.reverseOrder())));
        }
        if (element.isEnum()) {
            kinds.addAll(List.of(EnumSet.noneOf(element), new EnumMap(element)));
        }
        kinds.removeIf(kind -> !declared.isInstance(kind));
        Object made = pick(random, kinds.toArray());
        if (made instanceof Map map) {
            entries.forEach(map::put);
        } else {
            ((Collection) made).addAll(entries.keySet());
        }
        Map<Class<?>, Function<Object, Object>> copies = Map.of(
                List.class,
                list -> List.copyOf((List) list),
                Set.class,
                set -> Set.copyOf((Set) set),
                Map.class,
                map -> Map.copyOf((Map) map));
        return random.nextInt(4) == 0
                ? copies.getOrDefault(declared, same -> same).apply(made)
                : made;
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(5), 0, PIECES.length).forEach(i -> text.append(PIECES[i]));
        return text.toString();
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
