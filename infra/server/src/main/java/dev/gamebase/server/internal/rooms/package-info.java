/** Runs rooms inside a server, on shared threads and next to their sockets. */
@NullMarked
package dev.gamebase.server.internal.rooms;

import org.jspecify.annotations.NullMarked;
