/** The settings of a deployment: their names, defaults and ranges. */
@NullMarked
package dev.gamebase.ports.internal.settings;

import org.jspecify.annotations.NullMarked;
