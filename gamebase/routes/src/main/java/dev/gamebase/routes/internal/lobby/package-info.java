/** The way into lobbies: creating, joining, browsing and the backend's commands. */
@NullMarked
package dev.gamebase.routes.internal.lobby;

import org.jspecify.annotations.NullMarked;
