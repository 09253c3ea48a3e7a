/** Finds, while a game is being developed, what would make its room come back differently after a takeover. */
@NullMarked
package dev.gamebase.engine.internal.check;

import org.jspecify.annotations.NullMarked;
