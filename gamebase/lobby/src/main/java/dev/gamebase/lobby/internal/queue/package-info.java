/** A game's queue: the room that holds its tickets, the matchmaker, and the chores that seat a match. */
@NullMarked
package dev.gamebase.lobby.internal.queue;

import org.jspecify.annotations.NullMarked;
