/** Profiles, rewards and leaderboards over real sockets and a real Redis. */
@NullMarked
package dev.gamebase.tests.profiles;

import org.jspecify.annotations.NullMarked;
