/** What a game may declare about its views to make their deltas smaller. None of it is required. */
@NullMarked
package dev.gamebase.core.view;

import org.jspecify.annotations.NullMarked;
