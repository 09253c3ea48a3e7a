package dev.gamebase.handlers;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.handlers.internal.JsonInvocation;
import dev.gamebase.handlers.internal.LambdaFunction;
import dev.gamebase.handlers.internal.LambdaStartup;
import dev.gamebase.runtime.internal.Backend;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Wakes the rooms that are overdue or have lost their actor. A schedule invokes it, with any event. */
public final class SweepHandler implements RequestStreamHandler {
    private final Backend backend;

    /** Creates the handler that the environment's settings describe. Lambda calls this. */
    public SweepHandler() {
        this(LambdaStartup.backend(LambdaFunction.SWEEP));
    }

    /** Creates a handler on a backend that it may share with others. For Gamebase's own tools. */
    public SweepHandler(Backend backend) {
        this.backend = backend;
    }

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        JsonInvocation.serve(input, output, context, event -> {
            backend.sweep().run(Duration.ofMillis(context.getRemainingTimeInMillis() * 3L / 4));
            return Json.object();
        });
    }
}
