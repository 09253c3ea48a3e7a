/** The server's HTTP and WebSocket connections, on Netty. The stand-in for API Gateway uses them too. */
@NullMarked
package dev.gamebase.server.internal.socket;

import org.jspecify.annotations.NullMarked;
