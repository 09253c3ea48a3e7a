/** Calls to the application's own backend. */
@NullMarked
package dev.gamebase.runtime.internal.webhook;

import org.jspecify.annotations.NullMarked;
