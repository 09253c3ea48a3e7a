package dev.gamebase.runtime.internal.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One log event. Control characters are escaped, so that no text can forge a log line or steer a terminal. */
record LogLine(
        Instant time,
        Level level,
        String logger,
        String message,
        Map<String, String> context,
        @Nullable Throwable error) {
    private static final int MAX_TEXT = 16 << 10;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final JsonFactory ASCII_JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    /** Returns ASCII only, so that the platform's encoding does not matter. */
    String json() {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = ASCII_JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField("timestamp", time.toString());
            json.writeStringField("level", level.name());
            json.writeStringField("logger", logger);
            json.writeStringField("message", truncate(message));
            for (Map.Entry<String, String> entry : new TreeMap<>(context).entrySet()) {
                json.writeStringField(entry.getKey(), truncate(String.valueOf(entry.getValue())));
            }
            if (error != null) {
                json.writeStringField("error", truncate(trace(error)));
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }

    String text() {
        StringBuilder line = new StringBuilder(
                DateTimeFormatter.ofPattern("HH:mm:ss.SSS").format(time.atZone(ZoneId.systemDefault())));
        line.append(' ').append(level).append(' ').append(logger.substring(logger.lastIndexOf('.') + 1));
        String room = context.get("room");
        if (room != null) {
            escape(line.append(" ["), room).append(']');
        }
        escape(line.append(": "), message);
        if (error != null) {
            trace(error)
                    .lines()
                    .forEach(part -> escape(line.append(System.lineSeparator()).append("    "), part.strip()));
        }
        return line.toString();
    }

    private static StringBuilder escape(StringBuilder line, String text) {
        return line.append(CONTROL.matcher(truncate(text)).replaceAll(found -> {
            char c = found.group().charAt(0);
            return Matcher.quoteReplacement(
                    c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(c));
        }));
    }

    private static String truncate(String text) {
        return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text;
    }

    private static String trace(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
