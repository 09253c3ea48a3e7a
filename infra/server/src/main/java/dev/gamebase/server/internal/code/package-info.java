/** Loads the games that the server runs, from copies of their jars, so that a rebuild cannot disturb them. */
@NullMarked
package dev.gamebase.server.internal.code;

import org.jspecify.annotations.NullMarked;
