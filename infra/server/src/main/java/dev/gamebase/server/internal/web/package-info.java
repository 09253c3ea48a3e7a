/** What a server answers over HTTP: the API, the JavaScript client and the game's own page. */
@NullMarked
package dev.gamebase.server.internal.web;

import org.jspecify.annotations.NullMarked;
