/** Profiles, ratings and leaderboards in the durable store. */
@NullMarked
package dev.gamebase.routes.internal.profile;

import org.jspecify.annotations.NullMarked;
