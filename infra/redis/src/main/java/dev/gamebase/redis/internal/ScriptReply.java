package dev.gamebase.redis.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Reads a script's reply from left to right. */
final class ScriptReply {
    private final Iterator<?> cells;

    ScriptReply(List<?> cells) {
        this.cells = cells.iterator();
    }

    boolean hasNext() {
        return cells.hasNext();
    }

    String text() {
        return String.valueOf(cells.next());
    }

    long number() {
        Object cell = cells.next();
        return cell instanceof Long number ? number : Long.parseLong(String.valueOf(cell));
    }

    ScriptReply row() {
        return new ScriptReply((List<?>) cells.next());
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (ScriptReply row = row(); row.hasNext(); ) {
            texts.add(row.text());
        }
        return texts;
    }
}
