/** {@code gamebase doctor}: plays a match on a deployment, and explains the first step that fails. */
@NullMarked
package dev.gamebase.local.internal.doctor;

import org.jspecify.annotations.NullMarked;
