/** The commands that only a developer needs. */
@NullMarked
package dev.gamebase.local.internal.cli;

import org.jspecify.annotations.NullMarked;
