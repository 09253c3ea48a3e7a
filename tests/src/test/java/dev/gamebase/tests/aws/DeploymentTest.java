package dev.gamebase.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.actor.internal.gamemain.GameMains;
import dev.gamebase.aws.internal.Aws;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.handlers.internal.LambdaFunction;
import dev.gamebase.handlers.internal.LambdaStartup;
import dev.gamebase.local.internal.lambda.RuntimeClient;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.routes.internal.auth.Tokens;
import dev.gamebase.runtime.internal.Backend;
import dev.gamebase.tests.aws.AwsFront.Call;
import dev.gamebase.tests.support.Programs;
import dev.gamebase.tests.support.TestRedis;
import dev.gamebase.tests.support.TestSocket;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.crac.Core;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the functions as template.yaml sets them up, and holds their calls against their roles. */
class DeploymentTest {
    private static final String SERVICE_SECRET = "s".repeat(64);
    private static final String INVOKE = "lambda:InvokeFunction";

    private final AwsServices services = AwsServices.require(DeploymentTest.class);
    private final String stackName = AwsServices.newName();
    private final String table = services.newTable();
    private final String queue = services.newQueue();
    private final Template template = new Template(Map.of(
            "AWS::StackName", stackName,
            "RedisUrlSecretArn", services.newSecret(TestRedis.shared().url()),
            "SigningSecret", services.newSecret("p".repeat(64)),
            "ServiceSecret", services.newSecret(SERVICE_SECRET),
            "HistoryTable", table,
            "HistoryTable.Arn", table,
            "TimerQueue", queue,
            "TimerQueue.Arn", queue));
    private final String serviceToken = new Tokens(
                    Settings.defaults().with(Setting.AUTH_SERVICE_SECRET, SERVICE_SECRET))
            .signService("backend", Duration.ofHours(1));
    private final List<DeployedFunction> functions = new ArrayList<>();

    private DeployedFunction connect;
    private DeployedFunction message;
    private DeployedFunction actor;
    private DeployedFunction http;

    @AfterEach
    void stop() {
        functions.forEach(DeployedFunction::close);
    }

    @Test
    void theJarsHandlersServeAMatchAndALobbyWithinTheirRoles(@TempDir Path scratch) throws IOException {
        if (!RuntimeClient.isSupported()) {
            Programs.skip(DeploymentTest.class, "the runtime interface client needs Linux");
        }
        List<Path> classpath = new ArrayList<>(RuntimeClient.classpath(scratch));
        classpath.add(
                0,
                Programs.packaged(
                        DeploymentTest.class, template.globals().path("CodeUri").asText()));
        http = deploy("HttpFunction", classpath);
        JsonNode guest = request("POST", "/guest", "", "{\"name\":\"Ann\"}", 200);
        String token = guest.path("token").asText();
        connect = deploy("ConnectFunction", classpath);
        message = deploy("MessageFunction", classpath);
        actor = deploy("ActorFunction", classpath);

        playMatch(guest.path("memberId").asText(), token);
        openLobby(token);
        assertOk(deploy("DisconnectFunction", classpath).invoke(Events.disconnect("lobby=")));
        assertThat(deploy("SweepFunction", classpath).invoke(Events.schedule())).isEqualTo(Json.object());

        for (DeployedFunction function : functions) {
            assertAllowed(function.name, function.front);
            assertThat(function.output).noneMatch(line -> line.contains(token) || line.contains("\"ERROR\""));
        }
        assertThat(actor.output).anyMatch(line -> line.contains("CloudWatchMetrics") && line.contains("InputLatency"));
        assertThat(actor.output).anyMatch(line -> line.contains("\"room\":\"m1\"") && line.contains("\"requestId\""));
    }

    @ParameterizedTest
    @EnumSource
    void primingLeavesNothingBehindAndARestoreConnectsAnew(LambdaFunction role) {
        String function = role.name().charAt(0) + role.name().substring(1).toLowerCase(Locale.ROOT) + "Function";
        String redisSecret = template.environment(function).get(Setting.REDIS_URL_SECRET.variable());
        try (AwsFront front = new AwsFront(services);
                Backend backend = new Backend(
                        Settings.fromEnvironment(DeployedFunction.environment(function, template, front)),
                        GameMains.loadCatalog(getClass().getClassLoader()),
                        Aws::new)) {
            LambdaStartup startup = new LambdaStartup(role, backend);
            startup.beforeCheckpoint(Core.getGlobalContext());
            assertAllowed(function, front);
            assertThat(front.calls(INVOKE))
                    .isNotEmpty()
                    .noneMatch(call -> call.resource().endsWith(":live"));
            List<String> keys = TestRedis.shared().call(redis -> redis.keys(stackName + "*"));
            assertThat(keys).isEmpty();

            startup.afterRestore(Core.getGlobalContext());
            backend.redis().ping();
            assertThat(front.calls())
                    .as("reads of the Redis URL: one that the snapshot forgot, and one after it")
                    .filteredOn(call -> call.resource().equals(redisSecret))
                    .hasSize(2);
        }
    }

    private void playMatch(String memberId, String token) {
        Map<String, Object> start = Map.of(
                "gameId",
                "m1",
                "game",
                "echo",
                "members",
                List.of(Map.of("memberId", memberId)),
                "options",
                Map.of("gameWaitingSeconds", 100));
        request("POST", "/matches", serviceToken, Json.write(start), 201);
        assertThat(actor.invoke(start)).isEqualTo(Json.read("{\"gameId\":\"m1\",\"created\":false}"));
        assertThat(connect.invoke(Events.connect("nobody=", Map.of("x-member-id", memberId)))
                        .path("statusCode")
                        .asInt())
                .isEqualTo(401);
        JsonNode accepted = connect.invoke(
                Events.connect("ann=", Map.of("Sec-WebSocket-Protocol", "bearer, " + token, "X-Game-Id", "m1")));
        assertOk(accepted);
        assertThat(accepted.at("/headers/Sec-WebSocket-Protocol").asText()).isEqualTo("bearer");
        assertOk(message.invoke(Events.message("ann=", "{\"type\":\"sys.ping\"}")));
        assertThat(message.posted("ann=")).anyMatch(type("sys.pong"));

        CompletableFuture<JsonNode> running = actor.start(lastWake(http));
        await().atMost(TestSocket.PATIENCE)
                .until(() -> actor.posted("ann=").stream()
                        .anyMatch(frame -> frame.at("/payload/stage").asText().equals("running")));
        assertOk(message.invoke(Events.message("ann=", "{\"type\":\"finish\"}")));
        running.join();
        assertThat(actor.posted("ann=")).anyMatch(type("result"));
        assertThat(request("GET", "/members/" + memberId + "/matches", token, "", 200)
                        .findValuesAsText("gameId"))
                .containsExactly("m1");
    }

    private void openLobby(String token) {
        assertOk(connect.invoke(Events.connect("lobby=", Map.of("Authorization", "Bearer " + token))));
        assertOk(message.invoke(Events.message("lobby=", "{\"type\":\"lobby.create\",\"game\":\"echo\"}")));
        JsonNode wake = lastWake(message);
        actor.invoke(wake);
        assertThat(actor.posted("lobby=")).anyMatch(type("lobby.created"));

        List<Call> timers = actor.front.calls("sqs:SendMessage");
        String timer = Json.read(timers.get(timers.size() - 1).body())
                .path("MessageBody")
                .asText();
        assertThat(actor.invoke(Events.queue(timer, "junk")).findValuesAsText("itemIdentifier"))
                .containsExactly("1");
        assertThat(lastWake(actor)).isEqualTo(wake);
    }

    private DeployedFunction deploy(String name, List<Path> classpath) throws IOException {
        DeployedFunction function = new DeployedFunction(name, template, services, classpath);
        functions.add(function);
        function.awaitReady();
        return function;
    }

    private JsonNode request(String method, String path, String token, String body, int status) {
        JsonNode response = http.invoke(Events.http(method, path, token, body));
        assertThat(response.path("statusCode").asInt())
                .as("%s after %s", response, http.output)
                .isEqualTo(status);
        return Json.read(response.path("body").asText());
    }

    private void assertAllowed(String function, AwsFront front) {
        assertThat(front.calls())
                .as("the calls of %s", function)
                .allMatch(call -> template.allows(function, call.action(), call.resource()));
    }

    private static JsonNode lastWake(DeployedFunction caller) {
        List<Call> calls = caller.front.calls(INVOKE);
        Call last = calls.get(calls.size() - 1);
        assertThat(last.resource()).endsWith("-actor:live");
        return Json.read(last.body());
    }

    private static Predicate<JsonNode> type(String type) {
        return frame -> frame.path("type").asText().equals(type);
    }

    private static void assertOk(JsonNode response) {
        assertThat(response.path("statusCode").asInt()).as("%s", response).isEqualTo(200);
    }
}
