/** Wires the actor, the routes and the stores into one backend, for every kind of deployment. */
@NullMarked
package dev.gamebase.runtime.internal;

import org.jspecify.annotations.NullMarked;
