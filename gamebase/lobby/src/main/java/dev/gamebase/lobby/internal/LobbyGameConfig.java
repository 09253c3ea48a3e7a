package dev.gamebase.lobby.internal;

import dev.gamebase.core.internal.match.Games;
import dev.gamebase.core.internal.match.LoadedGame;
import dev.gamebase.lobby.LobbyGame;
import dev.gamebase.lobby.LobbyRules;
import dev.gamebase.lobby.LobbyRules.Preset;
import dev.gamebase.lobby.LobbyRules.Readiness;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A game, with the rules of the lobby in which it is played. */
record LobbyGameConfig(LoadedGame game, LobbyRules rules) {
    private static final int DEFAULT_MIN_PLAYERS = 2;

    /** Finds a game under a preset, or under its own when that is null. */
    static LobbyGameConfig find(Games games, String name, @Nullable Preset preset) {
        LoadedGame game = games.find(name).orElseThrow(() -> LobbyErrors.unknownGame(name));
        LobbyRules rules = game.game() instanceof LobbyGame<?, ?> own ? own.lobbyRules() : LobbyRules.lobby();
        return new LobbyGameConfig(game, preset == null ? rules : rules.withPreset(preset));
    }

    String name() {
        return game.spec().name();
    }

    boolean isParty() {
        return rules.readiness() == Readiness.ROUNDS;
    }

    int minPlayers() {
        OptionalInt own = game.spec().options().minPlayers();
        return rules.minPlayers().isPresent()
                ? Math.max(rules.minPlayers().getAsInt(), own.orElse(1))
                : own.orElse(Math.min(DEFAULT_MIN_PLAYERS, rules.players().highest()));
    }
}
