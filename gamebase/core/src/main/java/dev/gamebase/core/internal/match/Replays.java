package dev.gamebase.core.internal.match;

import dev.gamebase.core.internal.message.RecordBinder;

/** Runs a replay again, and compares what happens with what it says. */
public final class Replays {
    /** Whether the game reproduced a replay. */
    public enum Status {
        /** The game did the same again. */
        CONFIRMED,
        /** The game did something else. */
        DIVERGED,
        /** It was not run: it is damaged, of a newer format, or of a game or version that is not here. */
        UNUSABLE
    }

    /**
     * The result of verifying a replay.
     *
     * @param message one sentence or a few, for a person: the outcome, the place of a divergence, or the obstacle
     */
    public record Result(Status status, String message) {
        public boolean confirmed() {
            return status == Status.CONFIRMED;
        }
    }

    private Replays() {}

    /** Verifies a replay file's text. It throws nothing for a bad file. */
    public static Result verify(Games games, String fileText) {
        try {
            ReplayFile file = ReplayFile.parse(fileText);
            return new ReplayVerifier(file, gameOf(file, games)).verify();
        } catch (ReplayFile.Unusable e) {
            return new Result(Status.UNUSABLE, String.valueOf(e.getMessage()));
        }
    }

    private static TypedGame<?, ?> gameOf(ReplayFile file, Games games) {
        String game = file.header().path("game").asText();
        LoadedGame loaded = games.find(game)
                .orElseThrow(() -> new ReplayFile.Unusable("The replay is of the game " + RecordBinder.quote(game)
                        + ", which is not among the games here: "
                        + games.all().stream().map(other -> other.spec().name()).toList()));
        int first = file.header().path("stateVersion").asInt();
        int last = file.end().path("stateVersion").asInt();
        if (first != last) {
            throw new ReplayFile.Unusable("The match began under version " + first + " of '" + game
                    + "' and ended under version " + last + ", so no one version of the game can run it again");
        }
        if (first != loaded.spec().stateVersion()) {
            throw new ReplayFile.Unusable("The replay is from version " + first + " of '" + game + "', and "
                    + loaded.game().getClass().getName() + " is at version "
                    + loaded.spec().stateVersion() + ": run it with the code that played it");
        }
        return (TypedGame<?, ?>) loaded;
    }
}
