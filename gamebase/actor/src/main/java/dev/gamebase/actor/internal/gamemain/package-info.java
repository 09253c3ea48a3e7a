/** Runs a hand-written {@link dev.gamebase.actor.GameMain} as the rules of a room. */
@NullMarked
package dev.gamebase.actor.internal.gamemain;

import org.jspecify.annotations.NullMarked;
