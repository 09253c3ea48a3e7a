package dev.gamebase.lobby;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A kind of match that players can queue for.
 *
 * @param name what {@code lobby.queue} asks for: 1 to 40 letters, digits, hyphens or underscores
 * @param teamSizes how many players each team has
 * @param ranked whether its matches change ratings
 */
public record QueueMode(String name, List<Integer> teamSizes, boolean ranked) {
    /** Refuses a bad name, fewer than two teams, an empty team and more than 256 players. */
    public QueueMode {
        QueueRules.requireName("A mode", name);
        teamSizes = List.copyOf(teamSizes);
        if (teamSizes.size() < 2
                || teamSizes.stream().anyMatch(size -> size < 1)
                || teamSizes.stream().mapToLong(Integer::longValue).sum() > 256) {
            throw new IllegalArgumentException("The mode " + name
                    + " needs two or more teams of one or more players, and at most 256 in all, not " + teamSizes);
        }
    }

    /** Returns a ranked mode with teams of these sizes. */
    public static QueueMode teams(String name, int... sizes) {
        return new QueueMode(name, Arrays.stream(sizes).boxed().toList(), true);
    }

    /** Returns a ranked mode in which each player is a team of its own. */
    public static QueueMode freeForAll(String name, int players) {
        return new QueueMode(name, Collections.nCopies(players, 1), true);
    }

    /** Returns this mode with matches that change no rating. Players are still matched by skill. */
    public QueueMode unranked() {
        return new QueueMode(name, teamSizes, false);
    }

    /** Returns how many players a match has. */
    public int seats() {
        return teamSizes.stream().mapToInt(Integer::intValue).sum();
    }
}
