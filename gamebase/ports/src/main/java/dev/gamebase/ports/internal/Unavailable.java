package dev.gamebase.ports.internal;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A store or a service did not answer in time. The call may or may not have taken effect. */
public final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int BACKSTOP_SECONDS = 25;

    public Unavailable(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /**
     * Waits for a store's answer. Stores have their own timeouts, so the one here only matters if the store was closed.
     */
    public static <T> T await(Future<T> answer) {
        try {
            return answer.get(BACKSTOP_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new Unavailable(e.getCause() instanceof Unavailable cause ? cause.getMessage() : e.getMessage(), e);
        } catch (TimeoutException e) {
            throw new Unavailable("No answer in time", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unavailable("Interrupted while waiting for an answer", e);
        }
    }
}
