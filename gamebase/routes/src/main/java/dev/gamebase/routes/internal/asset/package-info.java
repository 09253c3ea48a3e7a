/** URLs that serve a game's content without telling what it is. */
@NullMarked
package dev.gamebase.routes.internal.asset;

import org.jspecify.annotations.NullMarked;
