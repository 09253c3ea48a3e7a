package dev.gamebase.server.internal.code;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a user's games. Gamebase and its libraries come from the parent, also when a shaded jar holds them. The example
 * games do not, so the server runs what the deployed jar would, and an edited example is reloaded like any game.
 */
public final class GameLoader extends URLClassLoader {
    /** The files that name a jar's games. */
    public static final List<String> SERVICES =
            List.of("META-INF/services/dev.gamebase.core.Game", "META-INF/services/dev.gamebase.actor.GameMain");

    private static final String EXAMPLES = "dev.gamebase.games.";

    GameLoader(List<Path> jars) {
        super("games", jars.stream().map(GameLoader::url).toArray(URL[]::new), GameLoader.class.getClassLoader());
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(EXAMPLES) || findResource(name.replace('.', '/') + ".class") == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return SERVICES.contains(name) ? findResources(name) : super.getResources(name);
    }

    @Override
    public void close() {
        try {
            super.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
