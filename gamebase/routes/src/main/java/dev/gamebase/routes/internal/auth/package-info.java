/** Who is calling: tokens of players and services, and the origins that may use them. */
@NullMarked
package dev.gamebase.routes.internal.auth;

import org.jspecify.annotations.NullMarked;
