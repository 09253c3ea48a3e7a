/** Stores a game's own objects as JSON, so that they come back exactly. */
@NullMarked
package dev.gamebase.core.internal.state;

import org.jspecify.annotations.NullMarked;
