package dev.gamebase.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.server.internal.cli.Main;
import dev.gamebase.tests.support.TestStack;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadCommandTest {
    private static final String SECRET = "the secret of this test's players";
    private static final String SERVICE_SECRET = "the secret of this test's services";

    private final StringWriter output = new StringWriter();

    @Test
    void countsEveryEchoAndPricesTheRun() {
        assertThat(load(TestStack.shared(), "--rooms", "2", "--players", "3"))
                .as("%s", output)
                .isZero();
        assertThat(output.toString()).contains("60 sent, 0 lost, 0 doubled", "p99", "a room-hour", "per GB-second");
    }

    @Test
    void playsAnotherGameThroughItsBot() {
        assertThat(load(TestStack.sharedGateway(), "--game", "arena", "--players", "2"))
                .as("%s", output)
                .isZero();
        assertThat(output.toString())
                .containsPattern("[1-9]\\d* sent, 0 never acknowledged")
                .doesNotContain("Errors");
    }

    @Test
    void provesItselfToAStackThatTrustsNobody() {
        try (TestStack stack = TestStack.builder()
                .set("auth.secret", SECRET)
                .set("auth.serviceSecret", SERVICE_SECRET)
                .set("auth.trustMemberId", "false")
                .set("auth.openServiceRoutes", "false")
                .start()) {
            assertThat(load(stack)).isOne();
            assertThat(output.toString()).contains("Give --service-token or --service-secret");

            assertThat(load(stack, "--plain", "--service-secret", SERVICE_SECRET, "--secret", SECRET))
                    .as("%s", output)
                    .isZero();
            assertThat(load(stack, "--players", "2", "--service-secret", SERVICE_SECRET))
                    .as("%s", output)
                    .isZero();
            assertThat(output.toString()).doesNotContain(SECRET, SERVICE_SECRET);
        }
    }

    @Test
    void namesTheOptionThatIsWrong() {
        assertThat(load(TestStack.shared(), "--players", "0")).isOne();
        assertThat(load(TestStack.shared(), "--game", "chess")).isOne();
        assertThat(output.toString()).contains("--players must be from 1 to 256", "no game 'chess'");
    }

    private int load(TestStack stack, String... options) {
        List<String> arguments = new ArrayList<>(List.of("load", stack.socketUrl(), "--duration=1", "--warm-up=0"));
        arguments.addAll(List.of(options));
        PrintWriter writer = new PrintWriter(output, true);
        return Main.commandLine().setOut(writer).setErr(writer).execute(arguments.toArray(String[]::new));
    }
}
