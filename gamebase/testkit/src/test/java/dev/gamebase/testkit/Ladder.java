package dev.gamebase.testkit;

import dev.gamebase.core.Bot;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import dev.gamebase.lobby.QueueRules;
import dev.gamebase.lobby.RankedGame;
import dev.gamebase.lobby.Ticket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A ranked game that ends when someone claims the win, or after 20 s. */
record Ladder(QueueRules queueRules, LobbyRules lobbyRules)
        implements RankedGame<Ladder.State, Ladder.Win>, LobbyGame<Ladder.State, Ladder.Win> {
    record Win() {}

    static final class State {
        String gameId;
        String mode;
        String winner;
        List<List<String>> teams;
    }

    Ladder(QueueRules rules) {
        this(rules, LobbyRules.lobby());
    }

    @Override
    public GameSpec<State, Win> spec() {
        return GameSpec.of("ladder", State.class, Win.class)
                .withOptions(MatchOptions.defaults()
                        .withStageInterval(Duration.ZERO)
                        .withRunningTime(Duration.ofSeconds(20)));
    }

    @Override
    public boolean mayPlayTogether(Ticket one, Ticket other, Duration waited) {
        return Objects.equals(
                one.attributes().get("language"), other.attributes().get("language"));
    }

    @Override
    public State newState(GameContext context) {
        State state = new State();
        state.gameId = context.gameId();
        state.mode = context.mode().orElse(null);
        state.teams = context.teams();
        return state;
    }

    @Override
    public void processMessage(State state, Member from, Win win, GameContext context) {
        state.winner = from.id();
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.winner != null;
    }

    @Override
    public GameResult result(State state) {
        return state.winner == null ? GameResult.none() : GameResult.of(Map.of(state.winner, 1));
    }

    @Override
    public Optional<Bot<Win>> bot() {
        return Optional.of(Bot.blind(Duration.ofMinutes(1), random -> new Win()));
    }
}
