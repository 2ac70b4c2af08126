package dev.yonder.wire.value;

import java.util.Locale;

/** The type of an array's elements. */
public enum DType {
    BOOL('b', 1, boolean.class),
    INT8('i', 1, byte.class),
    INT16('i', 2, short.class),
    INT32('i', 4, int.class),
    INT64('i', 8, long.class),
    UINT8('u', 1, byte.class),
    UINT16('u', 2, char.class),
    UINT32('u', 4, int.class),
    UINT64('u', 8, long.class),
    FLOAT16('f', 2, short.class),
    FLOAT32('f', 4, float.class),
    FLOAT64('f', 8, double.class),
    COMPLEX64('c', 8, float.class),
    COMPLEX128('c', 16, double.class);

    private final char kind;
    private final int itemSize;
    private final Class<?> carrier;

    DType(char kind, int itemSize, Class<?> carrier) {
        this.kind = kind;
        this.itemSize = itemSize;
        this.carrier = carrier;
    }

    /** Returns the bytes that one element takes. */
    public int itemSize() {
        return itemSize;
    }

    /** Returns the primitive type whose arrays hold these elements' bits. A complex element takes two, real first. */
    public Class<?> carrier() {
        return carrier;
    }

    /** Returns NumPy's type code without a byte order, such as {@code f4}. */
    public String code() {
        return String.valueOf(kind).concat(Integer.toString(itemSize));
    }

    /** Returns NumPy's name, such as {@code float32}. */
    public String numpyName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Tells whether this is a signed or unsigned integer type. */
    public boolean isInteger() {
        return kind == 'i' || kind == 'u';
    }

    /** Tells whether this is an unsigned integer type. */
    public boolean isUnsigned() {
        return kind == 'u';
    }

    /** Tells whether this is a real floating-point type. */
    public boolean isFloat() {
        return kind == 'f';
    }

    /** Tells whether this is a complex type. */
    public boolean isComplex() {
        return kind == 'c';
    }

    /** The bytes of one word: a whole element, or one half of a complex one. */
    int wordSize() {
        return isComplex() ? itemSize / 2 : itemSize;
    }
}
