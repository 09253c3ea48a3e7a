package dev.gamebase.core.view;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the field that identifies an element of a list in a view, so that deltas stay small when the list is reordered.
 * The field is written first. A field that is first already, or is named {@code id}, needs no mark.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface ViewKey {}
