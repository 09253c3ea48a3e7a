/** What the Java client shares with the load tool. It is not API. */
@NullMarked
package dev.gamebase.client.internal;

import org.jspecify.annotations.NullMarked;
