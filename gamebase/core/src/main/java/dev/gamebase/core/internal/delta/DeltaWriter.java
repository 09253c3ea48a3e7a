package dev.gamebase.core.internal.delta;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a delta level by level. A level's cells are the children of the containers that the level before it opened,
 * all first children before all second ones, so that one field of many like objects forms one run.
 */
public final class DeltaWriter {
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final int CHECK_CHARS = 4;

    /** Each level scans its containers' text again, so what lies deeper than this is sent whole. */
    private static final int MAX_LEVELS = 32;

    /** Up to this many unchanged numbers cost less as zeros than as the end of one run and the start of another. */
    private static final int MAX_ZEROS = 3;

    /** Fractions whose counts of places differ by more than this go in separate runs. */
    private static final int MAX_SCALE_SPREAD = 2;

    /** What a run does to its cells. The ordinals are part of the format. */
    private enum Op {
        KEEP,
        ADD,
        ADD_FRACTION,
        SET,
        OPEN,
        REBUILD
    }

    private static final int OPS = Op.values().length;

    @SuppressWarnings("ArrayRecordComponent") // Cells are never compared.
    private record Cell(JsonSpan before, JsonSpan after, Op op, int @Nullable [] sources) {
        int scale() {
            return Math.max(before.scale(), after.scale());
        }

        int wholeDigits() {
            return Math.max(before.wholeDigits(), after.wholeDigits());
        }

        /** Returns the kind of addition that gives the new value exactly, or {@link Op#SET} if none does. */
        Op addition() {
            if (before.scale() < 0 || after.scale() < 0 || wholeDigits() + scale() > JsonSpan.MAX_DIGITS) {
                return Op.SET;
            }
            return scale() == 0 ? Op.ADD : after.scale() > 0 ? Op.ADD_FRACTION : Op.SET;
        }
    }

    private final StringBuilder numbers = new StringBuilder();
    private final StringBuilder literals = new StringBuilder();
    private int level;

    private DeltaWriter() {}

    /** Returns the delta that turns one value into the other. */
    public static String between(JsonSpan before, JsonSpan after) {
        DeltaWriter writer = new DeltaWriter();
        for (List<Cell> cells = List.of(writer.cell(before, after)); !cells.isEmpty(); ) {
            writer.writeLevel(cells);
            cells = writer.nextLevel(cells);
        }
        return writer.finish();
    }

    private Cell cell(JsonSpan before, JsonSpan after) {
        if (before.sameAs(after)) {
            return new Cell(before, after, Op.KEEP, null);
        }
        if (level < MAX_LEVELS && before.opensLike(after)) {
            int[] sources = Alignment.of(before, after);
            return new Cell(before, after, sources == null ? Op.OPEN : Op.REBUILD, sources);
        }
        return new Cell(before, after, new Cell(before, after, Op.SET, null).addition(), null);
    }

    private List<Cell> nextLevel(List<Cell> cells) {
        level++;
        List<Cell> open = new ArrayList<>();
        for (Cell cell : cells) {
            if (cell.op == Op.OPEN || cell.op == Op.REBUILD) {
                open.add(cell);
            }
        }
        List<Cell> next = new ArrayList<>();
        for (int place = 0, count = open.size(); count > 0; place++) {
            int longer = 0;
            for (int i = 0; i < count; i++) {
                Cell parent = open.get(i);
                List<JsonSpan> children = parent.after.children();
                int source = parent.sources == null ? place : parent.sources[place];
                next.add(cell(parent.before.children().get(source), children.get(place)));
                if (place + 1 < children.size()) {
                    open.set(longer++, parent);
                }
            }
            count = longer;
        }
        return next;
    }

    private void writeLevel(List<Cell> cells) {
        for (int from = 0; from < cells.size(); ) {
            Op op = cells.get(from).op;
            from = op == Op.ADD || op == Op.ADD_FRACTION ? writeAdditions(cells, from) : writeRun(cells, from);
        }
        unsigned(0);
    }

    /** Writes the run that starts at a cell, and returns where it ends. */
    private int writeRun(List<Cell> cells, int from) {
        Op op = cells.get(from).op;
        int to = from + 1;
        while (to < cells.size() && cells.get(to).op == op) {
            to++;
        }
        if (op == Op.KEEP && to == cells.size()) {
            return to;
        }
        head(op, to - from);
        for (Cell cell : cells.subList(from, to)) {
            if (op == Op.SET) {
                literals.append(',').append(cell.after.json());
            } else if (cell.sources != null) {
                writeLayout(cell, cell.sources);
            }
        }
        return to;
    }

    private int writeAdditions(List<Cell> cells, int from) {
        Op op = cells.get(from).op;
        int scale = cells.get(from).scale();
        int digits = 0;
        int to = from;
        for (int i = from; i < cells.size() && i - to <= MAX_ZEROS; i++) {
            Cell cell = cells.get(i);
            if (cell.addition() != op || Math.abs(cell.scale() - scale) > MAX_SCALE_SPREAD) {
                break;
            }
            digits = Math.max(digits, cell.wholeDigits());
            if (digits + Math.max(scale, cell.scale()) > JsonSpan.MAX_DIGITS) {
                break;
            }
            scale = Math.max(scale, cell.scale());
            to = cell.op == Op.KEEP ? to : i + 1;
        }
        head(op, to - from);
        if (op == Op.ADD_FRACTION) {
            unsigned(scale);
        }
        for (Cell cell : cells.subList(from, to)) {
            signed(cell.after.scaledTo(scale) - cell.before.scaledTo(scale));
        }
        return to;
    }

    private void writeLayout(Cell cell, int[] sources) {
        int next = 0;
        for (int from = 0; from < sources.length; ) {
            boolean renamed = isRenamed(cell, sources[from], from);
            int to = from + 1;
            while (to < sources.length
                    && sources[to] == sources[to - 1] + 1
                    && isRenamed(cell, sources[to], to) == renamed) {
                to++;
            }
            unsigned(2L * (to - from) + (renamed ? 1 : 0));
            signed(sources[from] - next);
            if (renamed) {
                cell.after
                        .children()
                        .subList(from, to)
                        .forEach(child -> literals.append(',').append(child.name));
            }
            next = sources[to - 1] + 1;
            from = to;
        }
        unsigned(0);
    }

    private static boolean isRenamed(Cell cell, int source, int place) {
        return !cell.before
                .children()
                .get(source)
                .name
                .equals(cell.after.children().get(place).name);
    }

    @SuppressWarnings("EnumOrdinal") // The format defines the order.
    private void head(Op op, int count) {
        unsigned((long) count * OPS + op.ordinal());
    }

    private void signed(long value) {
        unsigned(value < 0 ? -2 * value - 1 : 2 * value);
    }

    private void unsigned(long value) {
        long rest = value;
        for (; rest >= 32; rest >>= 5) {
            numbers.append(DIGITS.charAt(32 + (int) (rest & 31)));
        }
        numbers.append(DIGITS.charAt((int) rest));
    }

    private String finish() {
        // The delta travels as a JSON string, in which each double quote would cost a backslash.
        for (int i = 0; i < literals.length(); i++) {
            char c = literals.charAt(i);
            numbers.append(c == '"' ? '\'' : c == '\'' ? '"' : c);
        }
        String body = numbers.toString();
        int hash = body.hashCode();
        StringBuilder delta = new StringBuilder(CHECK_CHARS + body.length());
        for (int i = 0; i < CHECK_CHARS; i++) {
            delta.append(DIGITS.charAt((hash >> (6 * i)) & 63));
        }
        return delta.append(body).toString();
    }
}
