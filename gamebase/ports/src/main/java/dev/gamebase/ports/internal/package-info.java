/** What the actor and the routes need from Redis, AWS and the network. The {@code infra} modules implement these. */
@NullMarked
package dev.gamebase.ports.internal;

import org.jspecify.annotations.NullMarked;
