package dev.gamebase.core.internal.state;

/** One entry of {@link StoredValue#exact}: the simple name of a JDK class, and what is needed to rebuild the value. */
record Note(String kind, String detail) {
    static Note parse(String text) {
        int space = text.indexOf(' ');
        return space < 0 ? new Note(text, "") : new Note(text.substring(0, space), text.substring(space + 1));
    }

    String text() {
        return detail.isEmpty() ? kind : kind + " " + detail;
    }
}
