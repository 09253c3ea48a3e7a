/** The lobby's machine. LobbyMachine takes the events, and each topic, such as chat or expiry, has its own class. */
@NullMarked
package dev.gamebase.lobby.internal;

import org.jspecify.annotations.NullMarked;
