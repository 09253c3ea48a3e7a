/** A ranked card game: an example of hidden hands, teams, a queue, profiles and a leaderboard. */
@NullMarked
package dev.gamebase.games.tricks;

import org.jspecify.annotations.NullMarked;
