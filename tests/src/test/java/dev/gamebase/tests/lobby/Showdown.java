package dev.gamebase.tests.lobby;

import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import dev.gamebase.lobby.QueueRules;
import dev.gamebase.lobby.RankedGame;
import java.time.Duration;
import java.util.Map;

/** A ranked game for two teams of two, which the first to claim it wins. */
public final class Showdown
        implements RankedGame<Showdown.State, Showdown.Win>, LobbyGame<Showdown.State, Showdown.Win> {
    public record Win() {}

    public static final class State {
        String winner;
    }

    @Override
    public GameSpec<State, Win> spec() {
        return GameSpec.of("showdown", State.class, Win.class)
                .withTeams(2, 2)
                .withLatePlayers(true)
                .withOptions(MatchOptions.defaults().withStageInterval(Duration.ZERO));
    }

    @Override
    public QueueRules queueRules() {
        return QueueRules.teams(2, 2).withSkillGap(50, 0).withResults(Duration.ofMillis(100));
    }

    @Override
    public LobbyRules lobbyRules() {
        return LobbyRules.lobby().withDropIn(true).withCountdown(Duration.ofMillis(100));
    }

    @Override
    public State newState(GameContext context) {
        return new State();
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
}
