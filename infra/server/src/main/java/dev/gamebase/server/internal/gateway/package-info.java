/** The gateway process: holds the sockets, runs the routes, and forwards what rooms publish. */
@NullMarked
package dev.gamebase.server.internal.gateway;

import org.jspecify.annotations.NullMarked;
