/** The interfaces between a room's machine (an invited match or a lobby) and the engine that runs it. */
@NullMarked
package dev.gamebase.core.internal.room;

import org.jspecify.annotations.NullMarked;
