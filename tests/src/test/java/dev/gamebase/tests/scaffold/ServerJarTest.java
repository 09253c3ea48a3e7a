package dev.gamebase.tests.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.tests.support.Programs;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar that runs the gateway in production. */
class ServerJarTest {
    private final Path jar = Programs.packaged(ServerJarTest.class, "infra/server/target/gamebase-server.jar");

    @Test
    void itHoldsNothingThatOnlyDevelopmentNeeds() throws IOException {
        assertThat(NewProjectTest.entries(jar))
                .filteredOn(name -> name.matches("dev/gamebase/(local|load|games|testkit|handlers)/.*"
                        + "|(playground|scaffold|jni)/.*|redis-server.*"))
                .isEmpty();
    }

    @Test
    void itSignsATokenAndServesThatPlayerTheGamesOfAnotherJar(@TempDir Path home) throws IOException {
        Path games = Programs.packaged(ServerJarTest.class, "functions/games/target/gamebase-functions.jar");
        Map<String, String> settings = TestStack.sharedGateway().settings().toEnvironment();
        String memberId = StackClient.unique("ann");
        try (Machine machine = new Machine(home)) {
            Machine.Run gateway =
                    machine.start(home, settings, command("gateway", "--port", "0", "--games", games.toString()));
            String token = machine.start(home, settings, command("token", memberId))
                    .awaitSuccess()
                    .strip();

            try (TestSocket ann = TestSocket.open(
                    gateway.awaitLine("Ready: "), socket -> socket.header("Authorization", "Bearer " + token))) {
                ann.send("lobby.create", "game", "echo");

                assertThat(ann.next("lobby.state").at("/payload/myId").asText()).isEqualTo(memberId);
            }
        }
    }

    private String[] command(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Programs.java().toString(), "-XX:TieredStopAtLevel=1", "-jar", jar.toString()));
        command.addAll(List.of(arguments));
        return command.toArray(String[]::new);
    }
}
