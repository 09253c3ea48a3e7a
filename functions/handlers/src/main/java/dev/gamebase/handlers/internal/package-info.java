/** Turns Lambda's events into calls of the backend, and warms a new process up. */
@NullMarked
package dev.gamebase.handlers.internal;

import org.jspecify.annotations.NullMarked;
