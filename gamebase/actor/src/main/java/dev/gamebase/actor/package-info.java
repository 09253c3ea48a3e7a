/** The lower-level API for a game that writes its own loop: see {@link dev.gamebase.actor.GameMain}. */
@NullMarked
package dev.gamebase.actor;

import org.jspecify.annotations.NullMarked;
