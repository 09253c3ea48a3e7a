package dev.gamebase.redis.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Reads a script's reply from left to right. */
final class ScriptReply {
    private final Iterator<?> values;

    ScriptReply(List<?> values) {
        this.values = values.iterator();
    }

    boolean hasNext() {
        return values.hasNext();
    }

    String text() {
        return String.valueOf(values.next());
    }

    long number() {
        Object value = values.next();
        return value instanceof Long number ? number : Long.parseLong(String.valueOf(value));
    }

    ScriptReply nested() {
        return new ScriptReply((List<?>) values.next());
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (ScriptReply reply = nested(); reply.hasNext(); ) {
            texts.add(reply.text());
        }
        return texts;
    }
}
