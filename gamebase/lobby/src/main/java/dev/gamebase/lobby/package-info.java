/** The API with which a game chooses the rules of its lobby. */
@NullMarked
package dev.gamebase.lobby;

import org.jspecify.annotations.NullMarked;
