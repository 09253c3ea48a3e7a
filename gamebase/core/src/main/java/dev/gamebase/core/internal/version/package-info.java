/** The version numbers of a game's front end. The public API uses this package, so it depends on no other. */
@NullMarked
package dev.gamebase.core.internal.version;

import org.jspecify.annotations.NullMarked;
