/** HTTP and WebSocket plumbing, shared by the gateway and the local stand-in for API Gateway. */
@NullMarked
package dev.gamebase.server.internal.socket;

import org.jspecify.annotations.NullMarked;
