package dev.gamebase.core.view;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Rounds the {@code float} and {@code double} values in a field when a view is written, also those in a list or a record
 * that the field holds. A rounded number's change costs a byte or two in a delta, where one of 17 digits is sent whole.
 * The state keeps the exact value, and every client gets the same rounded one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Precision {
    /** Returns the count of decimal places, from 0 to 9. */
    int value();
}
