/** The shared JSON mapper for game state, frames and stored data. */
@NullMarked
package dev.gamebase.core.internal.json;

import org.jspecify.annotations.NullMarked;
