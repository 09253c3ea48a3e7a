/** What the server's process owns and cleans up: its data folder, and child processes such as Redis. */
@NullMarked
package dev.gamebase.server.internal.process;

import org.jspecify.annotations.NullMarked;
