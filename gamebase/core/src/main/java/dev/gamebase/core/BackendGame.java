package dev.gamebase.core;

/**
 * A game that talks with the application's backend: it calls it with {@link GameContext#call}, or takes its messages.
 *
 * @param <S> the state
 * @param <M> what players send
 */
public interface BackendGame<S, M> extends Game<S, M> {
    /** Returns the calls and messages, the same on every call. */
    BackendSpec<S> backend();
}
