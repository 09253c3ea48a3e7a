package dev.gamebase.core;

/**
 * How a {@link GameContext#call} turned out.
 *
 * @param <A> the record that the backend answers with
 */
public sealed interface CallResult<A> {
    /**
     * The backend answered with a status of 2xx.
     *
     * @param <A> the answer's record
     * @param answer the response's body
     */
    record Answered<A>(A answer) implements CallResult<A> {}

    /**
     * The backend said no, with a status of 3xx or 4xx, or the call could not be made or understood.
     *
     * @param <A> the answer's record
     * @param code the {@code code} of the response's body, or else one such as {@code HTTP_404}. It is {@code
     *     NO_BACKEND} if {@code backend.url} is not set, and {@code INVALID_ANSWER} if the backend accepted the call but
     *     its answer is too large or does not fit the record
     * @param message the cause, for a person
     */
    record Refused<A>(String code, String message) implements CallResult<A> {}

    /**
     * No answer came in time. The backend may still have done what was asked.
     *
     * @param <A> the answer's record
     */
    record TimedOut<A>() implements CallResult<A> {}
}
