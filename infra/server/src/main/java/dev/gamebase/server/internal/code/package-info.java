/** The games that the local stack runs, as versions that a rebuild does not disturb. */
@NullMarked
package dev.gamebase.server.internal.code;

import org.jspecify.annotations.NullMarked;
