/** What a member keeps from match to match, and how a finished match changes it. Nothing here does I/O. */
@NullMarked
package dev.gamebase.core.internal.profile;

import org.jspecify.annotations.NullMarked;
