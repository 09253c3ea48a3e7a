package dev.gamebase.local.internal.lambda;

import dev.gamebase.core.internal.json.Json;
import java.util.Map;

/** How an invocation ended: with the handler's output, or with Lambda's JSON for an error. */
public record InvocationResult(boolean failed, String payload) {
    static InvocationResult error(String type, String message) {
        return new InvocationResult(true, Json.write(Map.of("errorType", type, "errorMessage", message)));
    }
}
