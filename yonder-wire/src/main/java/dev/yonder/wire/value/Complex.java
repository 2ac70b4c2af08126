package dev.yonder.wire.value;

/** A complex number: an element of a complex array. On its own it is written as a 0-d {@code COMPLEX128} array. */
public record Complex(double real, double imaginary) {}
