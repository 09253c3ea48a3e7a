package dev.gamebase.tests.browser;

import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.lobby.HostPower;
import dev.gamebase.lobby.Lineup;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import java.time.Duration;
import java.util.Optional;

/** A game with teams, a choice and vetoes, whose host has the given powers. It ends at the first message, with no score. */
record Relay(String name, LobbyRules lobbyRules) implements LobbyGame<Relay.State, Relay.Finish> {
    public record Finish() {}

    public record Runner(int lane, Shoes shoes) {}

    public enum Shoes {
        FLATS,
        SPIKES
    }

    public static final class State {
        boolean over;
    }

    static Relay hosted() {
        return new Relay("relay", LobbyRules.lobby().withCountdown(Duration.ofMillis(100)));
    }

    static Relay strict() {
        return new Relay("strict", hosted().lobbyRules().withHostPowers(HostPower.END));
    }

    @Override
    public GameSpec<State, Finish> spec() {
        GameSpec<State, Finish> spec = GameSpec.of(name, State.class, Finish.class)
                .withOldestClient("2.0")
                .withOptions(MatchOptions.defaults().withStageInterval(Duration.ZERO));
        return name.equals("strict") ? spec.withTeams(1, 1).withChoice(new Runner(0, Shoes.FLATS)) : spec;
    }

    @Override
    public Optional<String> vetoStart(Lineup lineup) {
        return name.equals("strict") && lineup.players().stream().noneMatch(player -> lineup.hasChosen(player.id()))
                ? Optional.of("Somebody must pick a lane")
                : Optional.empty();
    }

    @Override
    public Optional<String> vetoChoice(Lineup lineup, Member chooser) {
        return lineup.choice(chooser.id(), Runner.class).lane() == 13
                ? Optional.of("That lane is closed")
                : Optional.empty();
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Finish finish, GameContext context) {
        state.over = true;
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.over;
    }
}
