package dev.gamebase.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.ILoggerFactory;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.helpers.SubstituteLogger;

/** The SLF4J provider of this module's tests, which lets them read what the engine logged. */
public final class RecordedLog extends NOP_FallbackServiceProvider {
    private static final Queue<SubstituteLoggingEvent> EVENTS = new ConcurrentLinkedQueue<>();

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> new EventRecordingLogger(new SubstituteLogger(name, EVENTS, false), EVENTS);
    }

    /** Returns what was logged at the level INFO or above since the last call. */
    static List<String> take() {
        List<String> lines = new ArrayList<>();
        for (SubstituteLoggingEvent event = EVENTS.poll(); event != null; event = EVENTS.poll()) {
            if (event.getLevel().toInt() >= Level.INFO.toInt()) {
                lines.add(MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray())
                        + (event.getThrowable() == null
                                ? ""
                                : ": " + event.getThrowable().getMessage()));
            }
        }
        return lines;
    }
}
