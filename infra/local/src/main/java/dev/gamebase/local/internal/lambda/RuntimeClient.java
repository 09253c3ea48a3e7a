package dev.gamebase.local.internal.lambda;

import dev.gamebase.server.internal.code.Jars;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** AWS's runtime interface client, which runs a handler in a process. No deployment jar holds it. */
public final class RuntimeClient {
    static final String MAIN = "com.amazonaws.services.lambda.runtime.api.client.AWSLambda";

    private static final List<String> PACKAGES =
            List.of("com/amazonaws/services/lambda/", "com/amazonaws/lambda/", "software/amazon/awssdk/utilslite/");
    private static final List<String> CLASS_OF_EACH_JAR = List.of(
            MAIN,
            "com.amazonaws.services.lambda.runtime.serialization.PojoSerializer",
            "software.amazon.awssdk.utilslite.SdkInternalThreadLocal");

    private RuntimeClient() {}

    public static boolean isSupported() {
        return System.getProperty("os.name").equals("Linux");
    }

    /**
     * Returns the client's jars. If the client is shaded into the command line's jar, its classes are copied to a new
     * jar in the scratch folder.
     */
    public static List<Path> classpath(Path scratch) throws IOException {
        Set<Path> jars = new LinkedHashSet<>();
        for (String className : CLASS_OF_EACH_JAR) {
            jars.add(Jars.sourceOf(className));
        }
        if (jars.size() > 1) {
            return List.copyOf(jars);
        }
        Path extracted = scratch.resolve("runtime-client.jar");
        Jars.copy(jars.iterator().next(), extracted, name -> PACKAGES.stream().anyMatch(name::startsWith));
        return List.of(extracted);
    }

    /**
     * Unpacks the client's native library, and returns the JVM option that names it. Left alone, every process would
     * unpack it to the same path, and two that start together would spoil each other's copy.
     */
    static String nativeLibraryOption(Path folder) throws IOException {
        String processor = System.getProperty("os.arch").equals("aarch64") ? "aarch_64" : "x86_64";
        String system = Files.exists(Path.of("/etc/alpine-release")) ? "linux_musl" : "linux";
        String name = "libaws-lambda-jni." + system + "-" + processor + ".so";
        try (InputStream library = RuntimeClient.class.getResourceAsStream("/jni/" + name)) {
            if (library == null) {
                throw new IOException("The runtime interface client has no " + name);
            }
            Files.copy(library, folder.resolve(name));
        }
        return "-Dcom.amazonaws.services.lambda.runtime.api.client.runtimeapi.NativeClient.JNI=" + folder.resolve(name);
    }
}
