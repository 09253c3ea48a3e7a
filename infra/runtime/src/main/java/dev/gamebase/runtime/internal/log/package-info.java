/** Logs and metrics as lines that CloudWatch understands. */
@NullMarked
package dev.gamebase.runtime.internal.log;

import org.jspecify.annotations.NullMarked;
