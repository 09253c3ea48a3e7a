/** The stores that a folder can stand in for. */
@NullMarked
package dev.gamebase.runtime.internal.files;

import org.jspecify.annotations.NullMarked;
