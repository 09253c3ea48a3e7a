/** The application's backend: calls, events, messages and the routes of operators. */
@NullMarked
package dev.gamebase.tests.backend;

import org.jspecify.annotations.NullMarked;
