package dev.gamebase.tests.support;

import static java.util.Objects.requireNonNull;

import dev.gamebase.server.internal.process.ChildProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Programs other than the JDK that a suite needs. */
public final class Programs {
    private Programs() {}

    /** Returns the first of the programs that is on the PATH. Without one the suite is skipped, or fails in CI. */
    public static Path require(Class<?> suite, String... names) {
        Optional<Path> found =
                Arrays.stream(names).flatMap(name -> find(name).stream()).findFirst();
        assume(suite, found.isPresent(), String.join(" or ", names) + " is not on the PATH");
        return found.orElseThrow();
    }

    public static Optional<Path> find(String name) {
        return ChildProcess.find(name);
    }

    /** Skips the suite unless the condition holds, and says why. In CI it fails instead. */
    public static void assume(Class<?> suite, boolean condition, String whyNot) {
        if (condition) {
            return;
        }
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(suite.getSimpleName() + " must run in CI, but " + whyNot);
        }
        skip(suite, whyNot);
    }

    /** Skips the suite, in CI too, and says why. */
    public static void skip(Class<?> suite, String why) {
        System.out.println("Skipped " + suite.getSimpleName() + ": " + why);
        Assumptions.abort(why);
    }

    /** Returns the root of the checkout. */
    public static Path checkout() {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.isDirectory(folder.resolve("gamebase/core"))) {
            folder = requireNonNull(folder.getParent(), "The tests must run inside the checkout");
        }
        return folder;
    }

    /** Returns a jar that the package phase builds, by its path in the checkout, or skips the suite. */
    public static Path packaged(Class<?> suite, String jar) {
        Path path = checkout().resolve(jar);
        assume(suite, Files.exists(path), jar + " is not built: run mvn verify rather than mvn test");
        return path;
    }

    /** Returns the launcher of the JVM that runs the tests. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }
}
