/** A room as a deterministic function from events to effects: seats, sequence numbers and reliable input around a machine. */
@NullMarked
package dev.gamebase.engine.internal;

import org.jspecify.annotations.NullMarked;
