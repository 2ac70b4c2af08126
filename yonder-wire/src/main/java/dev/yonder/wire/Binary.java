package dev.yonder.wire;

/** The marker bytes of binary documents, which docs/wire.md describes. A byte below 0x80 is that integer. */
final class Binary {
    /** A document's first byte. It continues a UTF-8 sequence, so it never starts JSON. */
    static final int MAGIC = 0xB1;

    static final int NULL = 0x80;
    static final int FALSE = 0x81;
    static final int TRUE = 0x82;
    static final int INT32 = 0x83;
    static final int INT64 = 0x84;
    static final int BIG_INTEGER = 0x85;
    static final int DOUBLE = 0x86;
    static final int LATIN1 = 0x87;
    static final int UTF16 = 0x88;
    static final int LIST = 0x89;
    static final int TUPLE = 0x8A;
    static final int DICT = 0x8B;
    static final int INLINE_BYTES = 0x8C;
    static final int BYTES = 0x8D;
    static final int INLINE_ARRAY = 0x8E;
    static final int ARRAY = 0x8F;
    static final int COMPRESSED = 0x90;
    static final int SPACE = 0x91;
    static final int GRAPH = 0x92;
    static final int EXTENSION = 0x93;

    /** In the table of buffer types that ends a document: a buffer that is no array. */
    static final int UNTYPED = 0xFF;

    private Binary() {}
}
