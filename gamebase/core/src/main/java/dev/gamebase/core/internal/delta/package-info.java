/** Writes the difference between two JSON texts, in the format that docs/protocol.md specifies. */
@NullMarked
package dev.gamebase.core.internal.delta;

import org.jspecify.annotations.NullMarked;
