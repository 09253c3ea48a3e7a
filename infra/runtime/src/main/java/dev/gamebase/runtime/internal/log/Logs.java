package dev.gamebase.runtime.internal.log;

import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** The SLF4J provider. A logging framework would cost more of a cold start than all the rest of a route. */
public final class Logs implements SLF4JServiceProvider {
    private static volatile Level level = level(System.getenv().getOrDefault(Setting.LOG_LEVEL.variable(), ""));
    private static volatile boolean json = !"text".equals(System.getenv(Setting.LOG_FORMAT.variable()));

    private final Map<String, Logger> loggers = new ConcurrentHashMap<>();
    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter context = new BasicMDCAdapter();

    /** Sets the level and the format for the whole process. Until then they come from the environment. */
    public static void configure(Settings settings) {
        level = level(settings.text(Setting.LOG_LEVEL));
        json = settings.text(Setting.LOG_FORMAT).equals("json");
    }

    static Level threshold() {
        return level;
    }

    static boolean inJson() {
        return json;
    }

    private static Level level(String name) {
        return name.matches("debug|warn|error") ? Level.valueOf(name.toUpperCase(Locale.ROOT)) : Level.INFO;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> loggers.computeIfAbsent(name, LineLogger::new);
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}
}
