/** Runs a hand-written {@link dev.gamebase.actor.GameMain} as a room's machine. */
@NullMarked
package dev.gamebase.actor.internal.gamemain;

import org.jspecify.annotations.NullMarked;
