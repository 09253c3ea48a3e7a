package dev.gamebase.tests.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.server.internal.process.RedisServer;
import dev.gamebase.server.internal.process.UserError;
import dev.gamebase.tests.support.Cli;
import dev.gamebase.tests.support.EchoMatch;
import dev.gamebase.tests.support.Programs;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestRedis;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisKindsTest {
    private static final String STORE_PASSWORD = "changeit";

    /** The plain client lets the server see every cross-slot command, which the cluster client would hide. */
    @Test
    void aMatchIsPlayedOnAOneNodeClusterWithEitherClient() {
        try (TestRedis cluster = TestRedis.cluster()) {
            play(TestStack.builder().redis(cluster).set("redis.cluster", "false"));
            play(TestStack.builder().redis(cluster).gateway());

            assertThat(cluster.<String>call(redis -> redis.info("errorstats"))).doesNotContain("CROSSSLOT");
            assertThat(cluster.keysWithoutExpiry()).isEmpty();
        }
    }

    @Test
    void aMatchIsPlayedOnTheBundledRedis() {
        try (TestRedis bundled = TestRedis.bundled()) {
            play(TestStack.builder().redis(bundled));
            play(TestStack.builder().redis(bundled).gateway());

            assertThat(bundled.<String>call(redis -> redis.info("server"))).contains("redis_version:6.2");
        }
    }

    @Test
    void aMatchIsPlayedOverTlsWithAPassword(@TempDir Path folder) throws Exception {
        Programs.require(RedisKindsTest.class, "valkey-server", "redis-server");
        Path store = makeCertificate(folder);
        int port = RedisServer.freePort();
        String[] arguments = {
            "--tls-port", Integer.toString(port),
            "--tls-cert-file", folder.resolve("cert.pem").toString(),
            "--tls-key-file", folder.resolve("key.pem").toString(),
            "--tls-auth-clients", "no",
            "--requirepass", "p@ss/word"
        };
        String url = "rediss://:p%40ss%2Fword@127.0.0.1:" + port;
        List<String> trust =
                List.of("-Djavax.net.ssl.trustStore=" + store, "-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD);

        try (TestRedis redis = startWithTls(arguments);
                Cli dev = Cli.start(
                        folder, trust, Map.of(), "dev", "--port", "0", "--transport", "gateway", "--redis", url)) {
            assertThatThrownBy(() -> TestStack.builder().set("redis.url", url).start())
                    .as("a certificate that is not trusted")
                    .isInstanceOf(UserError.class)
                    .hasMessageContaining("certifica");
            assertThatThrownBy(() -> TestStack.builder()
                            .set("redis.url", "redis://:guess@127.0.0.1:" + redis.port())
                            .start())
                    .hasMessageContaining("WRONGPASS")
                    .hasMessageNotContaining("guess");

            EchoMatch match = EchoMatch.start(new StackClient(dev.awaitReady()));
            match.say(1);
            assertThat(match.finish()).isEqualTo(1);
            assertThat(dev.output()).doesNotContain("ss/word", "ss%2Fword");
        }
    }

    private static void play(TestStack.Builder builder) {
        try (TestStack stack = builder.start()) {
            EchoMatch match = EchoMatch.start(stack);
            match.say(1);
            assertThat(match.finish()).isEqualTo(1);
        }
    }

    private static TestRedis startWithTls(String[] arguments) {
        try {
            return TestRedis.start(arguments);
        } catch (UserError e) {
            Programs.assume(RedisKindsTest.class, false, "this Redis does not start with TLS: " + e.getMessage());
            throw e;
        }
    }

    private static Path makeCertificate(Path folder)
            throws IOException, InterruptedException, GeneralSecurityException {
        Path store = folder.resolve("redis.p12");
        List<String> command = new ArrayList<>(
                List.of(Programs.java().resolveSibling("keytool").toString(), "-keystore", store.toString()));
        command.addAll(
                List.of(("-genkeypair -alias redis -keyalg RSA -dname CN=localhost -ext san=ip:127.0.0.1 -storepass "
                                + STORE_PASSWORD)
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
