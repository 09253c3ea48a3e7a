package dev.gamebase.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.server.internal.process.Folders;
import dev.gamebase.server.internal.process.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A self-signed certificate for 127.0.0.1, with which Redis speaks TLS. */
public final class TestCertificate {
    private static final String STORE_PASSWORD = "changeit";
    private static @Nullable TestCertificate trusted;

    private final Path folder;
    private final Path store;

    /** Makes a certificate that this JVM does not trust. */
    public TestCertificate(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        this.folder = folder;
        this.store = makeCertificate(folder);
    }

    /** Returns the one certificate that this JVM trusts from now on. */
    public static synchronized TestCertificate trusted() {
        if (trusted == null) {
            try {
                Path folder = Files.createTempDirectory("gamebase-tls");
                Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(folder)));
                trusted = new TestCertificate(folder);
            } catch (IOException | InterruptedException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
            System.setProperty("javax.net.ssl.trustStore", trusted.store.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", STORE_PASSWORD);
        }
        return trusted;
    }

    /** Returns the options with which another JVM trusts it. */
    public List<String> jvmOptions() {
        return List.of("-Djavax.net.ssl.trustStore=" + store, "-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD);
    }

    /** Starts a Redis that speaks TLS 1.3 on this port, beside its plain one, or skips the suite. */
    public TestRedis startRedis(int tlsPort, String... further) {
        Programs.require(TestCertificate.class, "valkey-server", "redis-server");
        String certificate = folder.resolve("cert.pem").toString();
        List<String> arguments = new ArrayList<>(List.of(
                "--tls-port",
                Integer.toString(tlsPort),
                "--tls-cert-file",
                certificate,
                "--tls-ca-cert-file",
                certificate,
                "--tls-key-file",
                folder.resolve("key.pem").toString(),
                "--tls-protocols",
                "TLSv1.3",
                "--tls-auth-clients",
                "no"));
        arguments.addAll(List.of(further));
        try {
            return TestRedis.start(arguments.toArray(String[]::new));
        } catch (UserError e) {
            Programs.assume(TestCertificate.class, false, "this Redis does not start with TLS: " + e.getMessage());
            throw e;
        }
    }

    private static Path makeCertificate(Path folder)
            throws IOException, InterruptedException, GeneralSecurityException {
        Path store = folder.resolve("redis.p12");
        // Each has a name of its own, so that one is never mistaken for a forgery of another.
        List<String> command = new ArrayList<>(List.of(
                Programs.java().resolveSibling("keytool").toString(),
                "-keystore",
                store.toString(),
                "-dname",
                "CN=" + folder.getFileName()));
        command.addAll(
                List.of(("-genkeypair -alias redis -keyalg RSA -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
        writePem(
                folder.resolve("cert.pem"),
                "CERTIFICATE",
                keys.getCertificate("redis").getEncoded());
        writePem(
                folder.resolve("key.pem"),
                "PRIVATE KEY",
                keys.getKey("redis", STORE_PASSWORD.toCharArray()).getEncoded());
        return store;
    }

    private static void writePem(Path file, String kind, byte[] content) throws IOException {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(file, "-----BEGIN " + kind + "-----\n" + text + "\n-----END " + kind + "-----\n");
    }
}
