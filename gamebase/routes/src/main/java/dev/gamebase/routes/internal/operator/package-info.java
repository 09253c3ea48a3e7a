/** What the application's backend and its operators do to live rooms and to members. */
@NullMarked
package dev.gamebase.routes.internal.operator;

import org.jspecify.annotations.NullMarked;
