/** The whole backend in one production process. */
@NullMarked
package dev.gamebase.server.internal.serve;

import org.jspecify.annotations.NullMarked;
