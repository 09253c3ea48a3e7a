package dev.gamebase.local.internal.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.server.internal.socket.HttpRoutes;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;

/** A stand-in for Lambda's Invoke API, which knows only the actor function. */
public final class InvokeApi implements HttpRoutes {
    public static final String PREFIX = "/2015-03-31/functions/";

    private static final String SUFFIX = "/invocations";
    private static final int MAX_EVENT_BYTES = 1 << 20;
    private static final ServerResponse ACCEPTED = ServerResponse.empty(202);

    private final Deployment deployment;
    private final ActorFunction actors;

    public InvokeApi(Deployment deployment, ActorFunction actors) {
        this.deployment = deployment;
        this.actors = actors;
    }

    @Override
    public CompletableFuture<ServerResponse> serve(ServerRequest request) {
        String rest = request.path().substring(PREFIX.length());
        if (!request.method().equals("POST") || !rest.endsWith(SUFFIX)) {
            return error(404, "UnknownOperationException", "Only Invoke is stood in for");
        }
        String name = ServerRequest.decode(rest.substring(0, rest.length() - SUFFIX.length()));
        String[] nameAndQualifier = name.replaceFirst("^arn:.*:function:", "").split(":", 2);
        String qualifier = request.query()
                .getOrDefault("Qualifier", nameAndQualifier.length == 2 ? nameAndQualifier[1] : "$LATEST");
        Optional<FunctionVersion> version = deployment.find(qualifier);
        if (!nameAndQualifier[0].equals(LambdaProcess.FUNCTION) || version.isEmpty()) {
            return error(
                    404, "ResourceNotFoundException", "Function not found: " + nameAndQualifier[0] + ":" + qualifier);
        }
        try {
            return invoke(version.get(), request);
        } catch (IllegalArgumentException e) {
            return error(400, "InvalidRequestContentException", "Could not parse request body into json");
        } catch (RejectedExecutionException e) {
            return error(429, "TooManyRequestsException", "Rate Exceeded.");
        }
    }

    private CompletableFuture<ServerResponse> invoke(FunctionVersion version, ServerRequest request) {
        String type = request.header("X-Amz-Invocation-Type");
        if ("DryRun".equals(type)) {
            return ServerResponse.empty(204).now();
        }
        if (!"Event".equals(type)) {
            return actors.invoke(version, request.body()).thenApply(result -> {
                ServerResponse response = new ServerResponse(
                        200,
                        Map.of("X-Amz-Executed-Version", version.version()),
                        result.payload().getBytes(UTF_8));
                return result.failed() ? response.with("X-Amz-Function-Error", "Unhandled") : response;
            });
        }
        if (request.body().length > MAX_EVENT_BYTES) {
            return error(413, "RequestTooLargeException", "An asynchronous event holds at most 1 MB");
        }
        actors.deliver(version, request.body());
        return ACCEPTED.now();
    }

    private static CompletableFuture<ServerResponse> error(int status, String type, String message) {
        return ServerResponse.json(status, Map.of("Type", "User", "Message", message))
                .with("x-amzn-ErrorType", type)
                .now();
    }
}
