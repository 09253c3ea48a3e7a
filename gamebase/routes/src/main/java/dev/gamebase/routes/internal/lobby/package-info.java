/** Creates, joins and browses lobbies, and passes the backend's commands to them. */
@NullMarked
package dev.gamebase.routes.internal.lobby;

import org.jspecify.annotations.NullMarked;
