package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a record's {@code failures}: how often one callback has failed in one way. It has no exception message,
 * since that could show hidden state.
 *
 * @param memberId who sent the first of the failed moves
 * @param at when it first failed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record FailureCount(
        String callback,
        String exception,
        @Nullable String type,
        @Nullable String memberId,
        long at,
        long count) {
    FailureCount plusOne() {
        return new FailureCount(callback, exception, type, memberId, at, count + 1);
    }
}
