package dev.gamebase.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link BackendGame} asks its backend, and what it takes from it. Records are named and checked as players'
 * messages are: {@code Buy} is {@code buy} on the wire. Immutable.
 *
 * @param <S> the game's state
 */
public final class BackendSpec<S> {
    /**
     * The callback that hears how a call turned out.
     *
     * @param <S> the state
     * @param <Q> the request
     * @param <A> the answer
     */
    @FunctionalInterface
    public interface OnResult<S, Q, A> {
        /** Runs once for each call, unless the match has ended by then. */
        void accept(S state, Q request, CallResult<A> result, GameContext context);
    }

    /**
     * The callback that takes a message from the backend.
     *
     * @param <S> the state
     * @param <B> the message
     */
    @FunctionalInterface
    public interface OnMessage<S, B> {
        /** Runs once for each message, in the wait and running stages. A {@link Refusal} goes back to the backend. */
        void accept(S state, B message, GameContext context);
    }

    /**
     * One kind of call.
     *
     * @param <S> the state
     * @param <Q> the request
     * @param <A> the answer
     * @param request the record that the game sends
     * @param answer the record that the backend answers with
     * @param callback what hears the result
     */
    public record Call<S, Q extends Record, A extends Record>(
            Class<Q> request, Class<A> answer, OnResult<S, Q, A> callback) {}

    /**
     * The messages that the backend may send.
     *
     * @param <S> the state
     * @param <B> the message
     * @param type a record, or a sealed interface of records
     * @param callback what takes them
     */
    public record Messages<S, B>(Class<B> type, OnMessage<S, B> callback) {}

    private final List<Call<S, ?, ?>> calls;
    private final @Nullable Messages<S, ?> messages;

    private BackendSpec(List<Call<S, ?, ?>> calls, @Nullable Messages<S, ?> messages) {
        this.calls = List.copyOf(calls);
        this.messages = messages;
    }

    /** Returns a spec without calls or messages, for a game of this state. */
    public static <S> BackendSpec<S> of(Class<S> stateType) {
        return new BackendSpec<>(List.of(), null);
    }

    /** Lets the game pass this request to {@link GameContext#call}. */
    public <Q extends Record, A extends Record> BackendSpec<S> withCall(
            Class<Q> request, Class<A> answer, OnResult<S, Q, A> callback) {
        List<Call<S, ?, ?>> more = new ArrayList<>(calls);
        more.add(new Call<>(request, answer, callback));
        return new BackendSpec<>(more, messages);
    }

    /** Takes messages of a record, or of a sealed interface of records, from {@code POST /matches/{gameId}/messages}. */
    public <B> BackendSpec<S> withMessages(Class<B> type, OnMessage<S, B> callback) {
        if (messages != null) {
            throw new IllegalArgumentException("withMessages was already given "
                    + messages.type().getName() + ": put all of the backend's messages in one sealed interface");
        }
        return new BackendSpec<>(calls, new Messages<>(type, callback));
    }

    /** Returns the kinds of call. */
    public List<Call<S, ?, ?>> calls() {
        return calls;
    }

    /** Returns the messages, if the game takes any. */
    public Optional<Messages<S, ?>> messages() {
        return Optional.ofNullable(messages);
    }
}
