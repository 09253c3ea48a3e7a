package dev.gamebase.testkit;

import dev.gamebase.core.Bot;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.lobby.Lineup;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** A game for two teams of two, in which each player picks a hero and adds to its own score. */
record Doubles(LobbyRules lobbyRules) implements LobbyGame<Doubles.State, Doubles.Move> {
    enum Hero {
        KNIGHT,
        MAGE,
        ROGUE
    }

    record Pick(Hero hero) {}

    sealed interface Move {}

    record Add(int points) implements Move {}

    record Finish() implements Move {}

    static final class State {
        TreeMap<String, Long> scores = new TreeMap<>();
        TreeMap<String, Hero> heroes = new TreeMap<>();
        List<List<String>> teams = new ArrayList<>();
        TreeMap<String, Long> previous;
        boolean over;
    }

    @Override
    public GameSpec<State, Move> spec() {
        return GameSpec.of("doubles", State.class, Move.class)
                .withOptions(MatchOptions.defaults()
                        .withStageInterval(Duration.ZERO)
                        .withRunningTime(Duration.ofMinutes(10)))
                .withTeams(2, 2)
                .withLatePlayers(true)
                .withChoice(new Pick(Hero.KNIGHT));
    }

    @Override
    public Optional<String> vetoStart(Lineup lineup) {
        return lineup.teams().stream().anyMatch(List::isEmpty)
                ? Optional.of("Each team needs a player")
                : Optional.empty();
    }

    @Override
    public Optional<String> vetoChoice(Lineup lineup, Member chooser) {
        long mages = lineup.players().stream()
                .filter(player -> lineup.choice(player.id(), Pick.class).hero() == Hero.MAGE)
                .count();
        return mages > 1 ? Optional.of("There is a mage already") : Optional.empty();
    }

    @Override
    public State newState(GameContext context) {
        State state = new State();
        state.teams = new ArrayList<>(context.teams());
        context.players()
                .forEach(player -> state.heroes.put(
                        player.id(), context.choice(player.id(), Pick.class).hero()));
        state.previous = context.previousResult()
                .map(result -> new TreeMap<>(result.scores()))
                .orElse(null);
        return state;
    }

    @Override
    public void processMessage(State state, Member from, Move move, GameContext context) {
        if (move instanceof Add add) {
            state.scores.merge(from.id(), (long) add.points(), Long::sum);
        } else {
            state.over = true;
        }
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.over;
    }

    @Override
    public GameResult result(State state) {
        return GameResult.of(state.scores);
    }

    @Override
    public Optional<Bot<Move>> bot() {
        return Optional.of(Bot.blind(Duration.ofSeconds(1), random -> new Add(1)));
    }
}
