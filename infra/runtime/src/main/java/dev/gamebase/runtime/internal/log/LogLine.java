package dev.gamebase.runtime.internal.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One log event. Nothing in its texts can start a line of its own or steer a terminal. */
record LogLine(
        Instant time,
        Level level,
        String logger,
        String message,
        Map<String, String> context,
        @Nullable Throwable error) {
    private static final int MAX_TEXT = 16 << 10;

    /** Returns ASCII only, so that the platform's encoding does not matter. */
    String json() {
        StringBuilder line = new StringBuilder("{\"timestamp\":\"").append(time).append('"');
        field(line, "level", level.name());
        field(line, "logger", logger);
        field(line, "message", message);
        new TreeMap<>(context).forEach((key, value) -> field(line, key, String.valueOf(value)));
        if (error != null) {
            field(line, "error", trace(error));
        }
        return line.append('}').toString();
    }

    String text() {
        StringBuilder line = new StringBuilder(
                DateTimeFormatter.ofPattern("HH:mm:ss.SSS").format(time.atZone(ZoneId.systemDefault())));
        line.append(' ').append(level).append(' ').append(logger.substring(logger.lastIndexOf('.') + 1));
        String room = context.get("room");
        if (room != null) {
            escape(line.append(" ["), room, false).append(']');
        }
        escape(line.append(": "), message, false);
        if (error != null) {
            trace(error)
                    .lines()
                    .forEach(part -> escape(line.append(System.lineSeparator()).append("    "), part.strip(), false));
        }
        return line.toString();
    }

    private static void field(StringBuilder line, String key, String value) {
        escape(line.append(",\""), key, true).append("\":\"");
        escape(line, value, true).append('"');
    }

    private static StringBuilder escape(StringBuilder line, String text, boolean json) {
        for (int i = 0; i < Math.min(text.length(), MAX_TEXT); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                line.append("\\n");
            } else if (json && (c == '"' || c == '\\')) {
                line.append('\\').append(c);
            } else if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || (json && c > '~')) {
                line.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                line.append(c);
            }
        }
        return text.length() > MAX_TEXT ? line.append("...") : line;
    }

    private static String trace(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
