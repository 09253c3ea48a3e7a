/** The command line, and the commands that run in production. Other modules add theirs as a {@link Subcommand}. */
@NullMarked
package dev.gamebase.server.internal.cli;

import org.jspecify.annotations.NullMarked;
