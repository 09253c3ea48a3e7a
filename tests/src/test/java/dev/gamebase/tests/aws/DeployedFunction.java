package dev.gamebase.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.lambda.LambdaProcess;
import dev.gamebase.ports.internal.settings.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A function of template.yaml in a process, with the template's handler and variables and an endpoint of its own. */
final class DeployedFunction implements AutoCloseable {
    final String name;
    final RecordingEndpoint endpoint;
    final List<String> output = new CopyOnWriteArrayList<>();
    private final LambdaProcess process;

    DeployedFunction(String name, Template template, AwsServices services, List<Path> classpath) throws IOException {
        this.name = name;
        endpoint = new RecordingEndpoint(services);
        process = LambdaProcess.start(
                classpath,
                template.properties(name).path("Handler").asText(),
                "7",
                environment(name, template, endpoint),
                output::add);
    }

    /** Returns the template's variables, with every AWS address pointed at the endpoint. */
    static Map<String, String> environment(String name, Template template, RecordingEndpoint endpoint) {
        Map<String, String> variables = template.environment(name);
        variables.put(Setting.AWS_ENDPOINT.variable(), endpoint.url());
        variables.put(Setting.LOG_LEVEL.variable(), "debug");
        variables.computeIfPresent(
                Setting.CONNECTIONS_URL.variable(), (key, url) -> url.replaceFirst("https://[^/]+", endpoint.url()));
        return variables;
    }

    void awaitReady() {
        process.ready().join();
    }

    CompletableFuture<JsonNode> start(Object event) {
        return process.invoke(Json.bytes(event), Duration.ofMinutes(2)).thenApply(outcome -> {
            assertThat(outcome.failed())
                    .as("%s answered %s after %s", name, outcome.payload(), output)
                    .isFalse();
            return Json.read(outcome.payload());
        });
    }

    JsonNode invoke(Object event) {
        return start(event).join();
    }

    /** Returns what it has posted to a connection. */
    List<JsonNode> posted(String connectionId) {
        return endpoint.calls("execute-api:ManageConnections").stream()
                .filter(call -> call.resource().endsWith("/POST/@connections/" + connectionId))
                .map(call -> Json.read(call.body()))
                .toList();
    }

    @Override
    public void close() {
        process.close();
        endpoint.close();
    }
}
