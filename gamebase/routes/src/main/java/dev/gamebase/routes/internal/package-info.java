/** The admission of connections and messages. Routes validate, limit and enqueue; they hold no game rule. */
@NullMarked
package dev.gamebase.routes.internal;

import org.jspecify.annotations.NullMarked;
