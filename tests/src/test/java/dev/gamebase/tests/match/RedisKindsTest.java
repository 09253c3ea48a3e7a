package dev.gamebase.tests.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.server.internal.process.RedisServer;
import dev.gamebase.server.internal.process.UserError;
import dev.gamebase.tests.support.Cli;
import dev.gamebase.tests.support.EchoMatch;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestCertificate;
import dev.gamebase.tests.support.TestRedis;
import dev.gamebase.tests.support.TestStack;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisKindsTest {
    /** A cluster refuses every command whose keys are in several slots, even if one node has them all. */
    @Test
    void aMatchIsPlayedOnAOneNodeCluster() {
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
        TestCertificate certificate = new TestCertificate(folder);
        int port = RedisServer.freePort();
        String url = "rediss://:p%40ss%2Fword@127.0.0.1:" + port;

        try (TestRedis redis = certificate.startRedis(port, "--requirepass", "p@ss/word");
                Cli dev = Cli.start(
                        folder,
                        certificate.jvmOptions(),
                        Map.of(),
                        "dev",
                        "--port",
                        "0",
                        "--transport",
                        "gateway",
                        "--redis",
                        url)) {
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
}
