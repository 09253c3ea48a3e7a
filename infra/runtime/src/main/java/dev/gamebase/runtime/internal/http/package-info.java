/** The HTTP API: guests, matches, history, lobbies and assets. */
@NullMarked
package dev.gamebase.runtime.internal.http;

import org.jspecify.annotations.NullMarked;
