package dev.gamebase.handlers.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Platform;
import dev.gamebase.ports.internal.Wake;
import dev.gamebase.runtime.internal.Backend;
import dev.gamebase.runtime.internal.http.HttpApi;
import java.time.Duration;
import java.util.List;

/** The six Lambdas, and what each does ahead of its first event. */
public enum LambdaFunction {
    CONNECT,
    MESSAGE,
    DISCONNECT,
    ACTOR,
    HTTP,
    SWEEP;

    // The name of no room, connection or member: a game id holds no '!'.
    private static final String NOBODY = "warm-up!";

    /** Returns what to load and connect at once. The steps run beside each other and beside the first event. */
    List<Runnable> warmUp(Backend backend) {
        Runnable redis = () -> backend.redis().ping();
        return switch (this) {
            case CONNECT -> List.of(redis, backend::tokens);
            case ACTOR -> List.of(redis, () -> backend.transport().warmUp());
            case MESSAGE, DISCONNECT, HTTP, SWEEP -> List.of(redis);
        };
    }

    /** Returns what only some events need. It waits a moment, so as not to take the processor from the first. */
    Runnable afterWarmUp(Backend backend) {
        return switch (this) {
            case MESSAGE, DISCONNECT -> () -> backend.platform().prepare(Platform.Call.WAKE);
            case ACTOR -> () -> backend.platform().prepare(Platform.Call.WAKE_LATER);
            case CONNECT, HTTP, SWEEP -> () -> {};
        };
    }

    /** Returns real calls that load a path's classes for the snapshot, and change nothing. */
    List<Runnable> priming(Backend backend) {
        Runnable lambda = () -> backend.host().wakeVersion(Wake.of(RoomId.match(NOBODY)), "no-such-alias");
        Runnable history = () -> backend.history().match(NOBODY);
        return switch (this) {
            case CONNECT -> List.of(lambda, () -> SocketEvents.connect(backend, handshake(backend)));
            case MESSAGE -> List.of(lambda, () -> SocketEvents.message(backend, socketEvent()));
            case DISCONNECT -> List.of(lambda, () -> SocketEvents.disconnect(backend, socketEvent()));
            case ACTOR ->
                List.of(
                        lambda,
                        history,
                        () -> RoomWarmUp.run(backend.catalog()),
                        () -> backend.assetLinks().url(NOBODY, NOBODY, 0, 0),
                        () -> backend.actor().run(Wake.of(RoomId.match(NOBODY)), "priming", Duration.ofMinutes(1)));
            case HTTP ->
                List.of(
                        lambda,
                        history,
                        backend::starter,
                        () -> backend.assetLinks().url(NOBODY, NOBODY, 0, 0),
                        () -> new HttpApi(backend).serve(httpEvent(backend)));
            case SWEEP -> List.of(lambda, backend::sweep);
        };
    }

    private static ObjectNode socketEvent() {
        ObjectNode event = Json.object().put("body", "{\"type\":\"sys.ping\"}");
        event.putObject("requestContext").put("connectionId", NOBODY);
        return event;
    }

    private static JsonNode handshake(Backend backend) {
        ObjectNode event = socketEvent();
        event.putObject("headers").put("Authorization", token(backend)).put("x-game-id", NOBODY);
        return event;
    }

    private static JsonNode httpEvent(Backend backend) {
        ObjectNode event = Json.object().put("rawPath", "/members/" + NOBODY + "/matches");
        event.putObject("requestContext").putObject("http").put("method", "GET");
        event.putObject("headers").put("authorization", token(backend));
        return event;
    }

    private static String token(Backend backend) {
        return backend.tokens().signPlayer(new Identity(NOBODY, NOBODY, null), Duration.ofSeconds(10));
    }
}
