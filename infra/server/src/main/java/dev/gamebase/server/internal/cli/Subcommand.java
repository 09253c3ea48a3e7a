package dev.gamebase.server.internal.cli;

import dev.gamebase.server.internal.process.UserError;

/**
 * Marks a picocli command that {@link Main} adds to {@code gamebase}. Name the class in
 * {@code META-INF/services/dev.gamebase.server.internal.cli.Subcommand}. A {@link UserError} or an
 * {@link IllegalArgumentException} from it is printed as one line, and the exit code is 1.
 */
public interface Subcommand {}
