/** Programs that the local stack starts, and never leaves behind. */
@NullMarked
package dev.gamebase.server.internal.process;

import org.jspecify.annotations.NullMarked;
