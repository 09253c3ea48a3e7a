package dev.gamebase.client.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Applies a view's delta, in the format that docs/protocol.md specifies. */
public final class DeltaReader {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,9}");
    private static final long NO_INDEX = 0xffffffffL;
    private static final int CHECK_CHARS = 4;
    private static final int MAX_SCALE = 15;
    private static final int MAX_NUMBER_BITS = 55;

    /** No view of 512 KB holds more values, or nests deeper. */
    private static final int MAX_VALUES = 1 << 18;

    private static final int MAX_DEPTH = 1000;

    private static final int KEEP = 0;
    private static final int ADD = 1;
    private static final int ADD_FRACTION = 2;
    private static final int SET = 3;
    private static final int OPEN = 4;
    private static final int OPS = 6;

    /** A place in the new view. Once it is opened, its value is made from its children. */
    private static final class Cell {
        final String name;
        JsonNode value;
        List<Cell> children = List.of();

        Cell(String name, JsonNode value) {
            this.name = name;
            this.value = value;
        }
    }

    private final String numbers;
    private final Iterator<JsonNode> literals;
    private int at = CHECK_CHARS;
    private int cellCount;
    private int valueCount;

    private DeltaReader(String delta) throws JsonProcessingException {
        require(delta.length() > CHECK_CHARS);
        int hash = delta.substring(CHECK_CHARS).hashCode();
        for (int i = 0; i < CHECK_CHARS; i++) {
            require(delta.charAt(i) == DIGITS.charAt((hash >> (6 * i)) & 63));
        }
        int comma = delta.indexOf(',');
        numbers = comma < 0 ? delta : delta.substring(0, comma);
        StringBuilder list = new StringBuilder("[");
        for (int i = numbers.length() + 1; i < delta.length(); i++) {
            char c = delta.charAt(i);
            list.append(c == '"' ? '\'' : c == '\'' ? '"' : c);
        }
        literals = JSON.readTree(list.append(']').toString()).elements();
    }

    /** Returns the new view, which shares no container with the base, or nothing if the delta is damaged. */
    public static Optional<JsonNode> apply(JsonNode base, String delta) {
        try {
            return Optional.of(new DeltaReader(delta).applyTo(base));
        } catch (IllegalArgumentException | JsonProcessingException damaged) {
            return Optional.empty();
        }
    }

    /** Returns whether the delta says that nothing has changed. */
    public static boolean isEmpty(String delta) {
        return delta.length() == CHECK_CHARS + 1;
    }

    private JsonNode applyTo(JsonNode base) {
        Cell root = new Cell("", base);
        for (List<Cell> cells = List.of(root); !cells.isEmpty(); ) {
            cells = childrenByPlace(readLevel(cells));
        }
        require(at == numbers.length() && !literals.hasNext());
        return build(root, 0);
    }

    /** Applies one level's runs, and returns the cells that they opened. */
    private List<Cell> readLevel(List<Cell> cells) {
        List<Cell> opened = new ArrayList<>();
        int from = 0;
        for (long head = unsigned(); head != 0; head = unsigned()) {
            require(head / OPS <= cells.size() - from);
            int op = (int) (head % OPS);
            List<Cell> run = cells.subList(from, from + (int) (head / OPS));
            from += run.size();
            switch (op) {
                case KEEP -> {}
                case ADD -> run.forEach(this::add);
                case ADD_FRACTION -> addFractions(run);
                case SET -> run.forEach(cell -> cell.value = literal());
                default -> {
                    run.forEach(cell -> open(cell, op == OPEN));
                    opened.addAll(run);
                }
            }
        }
        return opened;
    }

    private void add(Cell cell) {
        require(cell.value.isNumber());
        long sum = cell.value.longValue() + signed();
        cell.value = sum == (int) sum ? IntNode.valueOf((int) sum) : LongNode.valueOf(sum);
    }

    private void addFractions(List<Cell> run) {
        long scale = unsigned();
        require(scale <= MAX_SCALE);
        double unit = Math.pow(10, (double) scale);
        for (Cell cell : run) {
            require(cell.value.isNumber());
            cell.value = DoubleNode.valueOf((double) (Math.round(cell.value.doubleValue() * unit) + signed()) / unit);
        }
    }

    private void open(Cell cell, boolean sameLayout) {
        List<Cell> old = childrenOf(cell.value);
        count(old.size());
        cell.children = sameLayout ? old : readLayout(old);
        require(!cell.children.isEmpty());
    }

    private List<Cell> readLayout(List<Cell> old) {
        List<Cell> children = new ArrayList<>();
        long next = 0;
        for (long head = unsigned(); head != 0; head = unsigned()) {
            long from = next + signed();
            next = from + head / 2;
            require(from >= 0 && next <= old.size());
            count((int) (head / 2));
            for (Cell source : old.subList((int) from, (int) next)) {
                String name = head % 2 == 0 ? source.name : literal().textValue();
                require(name != null);
                children.add(new Cell(name, source.value));
            }
        }
        return children;
    }

    private static List<Cell> childrenOf(JsonNode value) {
        List<Cell> children = new ArrayList<>(value.size());
        if (value.isArray()) {
            value.forEach(element -> children.add(new Cell("", element)));
        } else {
            value.properties().forEach(member -> children.add(new Cell(member.getKey(), member.getValue())));
            children.sort(Comparator.comparingLong(child -> index(child.name)));
        }
        return children;
    }

    /** The format counts names that are array indices first, by value, as JavaScript lists them. */
    private static long index(String name) {
        boolean isIndex =
                !name.isEmpty() && name.charAt(0) <= '9' && INDEX.matcher(name).matches();
        return isIndex ? Math.min(NO_INDEX, Long.parseLong(name)) : NO_INDEX;
    }

    private static List<Cell> childrenByPlace(List<Cell> opened) {
        List<Cell> cells = new ArrayList<>();
        for (int place = 0; !opened.isEmpty(); place++) {
            for (Cell parent : opened) {
                cells.add(parent.children.get(place));
            }
            int taken = place + 1;
            opened.removeIf(parent -> parent.children.size() == taken);
        }
        return cells;
    }

    private JsonNode build(Cell cell, int depth) {
        require(++valueCount <= MAX_VALUES && depth <= MAX_DEPTH);
        if (cell.value.isArray()) {
            ArrayNode array = JSON.createArrayNode();
            for (Cell child : cell.children.isEmpty() ? childrenOf(cell.value) : cell.children) {
                array.add(build(child, depth + 1));
            }
            return array;
        }
        if (!cell.value.isObject()) {
            return cell.value;
        }
        ObjectNode object = JSON.createObjectNode();
        if (cell.children.isEmpty()) {
            for (Map.Entry<String, JsonNode> member : cell.value.properties()) {
                object.set(member.getKey(), build(new Cell("", member.getValue()), depth + 1));
            }
        }
        cell.children.forEach(child -> object.set(child.name, build(child, depth + 1)));
        return object;
    }

    /** A delta can touch each value of the old view and of the new one. */
    private void count(int cells) {
        cellCount += cells;
        require(cellCount <= 4 * MAX_VALUES);
    }

    private JsonNode literal() {
        require(literals.hasNext());
        return literals.next();
    }

    private long signed() {
        long value = unsigned();
        return value % 2 == 0 ? value / 2 : -(value + 1) / 2;
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 5) {
            int digit = at < numbers.length() ? DIGITS.indexOf(numbers.charAt(at++)) : -1;
            require(digit >= 0 && shift < MAX_NUMBER_BITS);
            value |= (long) (digit & 31) << shift;
            if (digit < 32) {
                return value;
            }
        }
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("The delta is damaged");
        }
    }
}
