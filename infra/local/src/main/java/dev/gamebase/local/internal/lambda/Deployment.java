package dev.gamebase.local.internal.lambda;

import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.server.internal.code.GameCode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The published versions, and the alias that points at the newest. */
public final class Deployment implements AutoCloseable {
    /** Older versions are deleted once no actor runs them. */
    private static final int KEPT_VERSIONS = 4;

    private final Settings settings;
    private final List<FunctionVersion> versions = new CopyOnWriteArrayList<>();
    private volatile FunctionVersion current;

    public Deployment(GameCode code, Settings settings) {
        this.settings = settings;
        this.current = new FunctionVersion(code, settings);
        versions.add(current);
    }

    public FunctionVersion current() {
        return current;
    }

    /** Resolves a version, the alias or {@code $LATEST}. */
    Optional<FunctionVersion> find(String qualifier) {
        if (qualifier.equals("$LATEST") || qualifier.equals(settings.text(Setting.ACTOR_ALIAS))) {
            return Optional.of(current);
        }
        return versions.stream()
                .filter(version -> version.version().equals(qualifier))
                .findFirst();
    }

    List<FunctionVersion> all() {
        return versions;
    }

    /** Points the alias at this code. Returns false if the alias pointed at the same code already. */
    public synchronized boolean publish(GameCode code) {
        FunctionVersion before = current;
        Optional<FunctionVersion> known = find(code.version());
        known.ifPresent(same -> code.discard());
        FunctionVersion next = known.orElseGet(() -> newVersion(code));
        versions.add(next);
        // A version that is published again moves to the end of the list. It is added before it is removed, so that a
        // concurrent lookup always finds it.
        known.ifPresent(versions::remove);
        current = next;
        versions.stream()
                .limit(Math.max(0, versions.size() - KEPT_VERSIONS))
                .filter(old -> old.running().get() == 0)
                .forEach(old -> delete(old.version()));
        return !next.equals(before);
    }

    private FunctionVersion newVersion(GameCode code) {
        try {
            return new FunctionVersion(code, settings);
        } catch (RuntimeException e) {
            code.discard();
            throw e;
        }
    }

    /** Deletes a version, so that invoking it gets 404. */
    public synchronized void delete(String version) {
        FunctionVersion found = find(version).orElseThrow(() -> new IllegalArgumentException("No version " + version));
        if (found.equals(current)) {
            throw new IllegalArgumentException("The alias points at version " + version);
        }
        versions.remove(found);
        found.close();
    }

    @Override
    public synchronized void close() {
        versions.forEach(FunctionVersion::close);
    }
}
