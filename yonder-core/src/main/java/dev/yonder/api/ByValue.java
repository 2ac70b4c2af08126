package dev.yonder.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a copy where a proxy would be sent: of every instance of a class, of a method's result, or of an argument.
 *
 * <p>The copy is deep. It takes in collections and the non-transient fields of classes, private ones too, and runs no
 * constructor. Inside it, what is declared as an interface or as {@code Object} crosses as it always does. Changes to
 * the copy are not sent back, and its cycles are kept. Both peers need the annotation.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.PARAMETER})
public @interface ByValue {}
