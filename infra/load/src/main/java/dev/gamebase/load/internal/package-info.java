/** The open-loop load generator behind {@code gamebase load} and the benchmark. */
@NullMarked
package dev.gamebase.load.internal;

import org.jspecify.annotations.NullMarked;
