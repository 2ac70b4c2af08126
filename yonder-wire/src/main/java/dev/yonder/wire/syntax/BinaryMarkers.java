package dev.yonder.wire.syntax;

/** The marker bytes of binary documents, which docs/wire.md describes. A byte below 0x80 is that integer. */
public final class BinaryMarkers {
    /** A document's first byte. It continues a UTF-8 sequence, so it never starts JSON. */
    public static final int MAGIC = 0xB1;

    /** The first byte of a document that a user's codec wrote. It never starts JSON either. */
    public static final int CODEC_MAGIC = 0xB2;

    public static final int NULL = 0x80;
    public static final int FALSE = 0x81;
    public static final int TRUE = 0x82;
    public static final int INT32 = 0x83;
    public static final int INT64 = 0x84;
    public static final int BIG_INTEGER = 0x85;
    public static final int DOUBLE = 0x86;
    public static final int LATIN1 = 0x87;
    public static final int UTF16 = 0x88;
    public static final int LIST = 0x89;
    public static final int TUPLE = 0x8A;
    public static final int DICT = 0x8B;
    public static final int INLINE_BYTES = 0x8C;
    public static final int BYTES = 0x8D;
    public static final int INLINE_ARRAY = 0x8E;
    public static final int ARRAY = 0x8F;
    public static final int COMPRESSED = 0x90;
    public static final int SPACE = 0x91;
    public static final int GRAPH = 0x92;
    public static final int EXTENSION = 0x93;

    /** In the table of buffer types that ends a document: a buffer that is no array. */
    public static final int UNTYPED = 0xFF;

    private BinaryMarkers() {}
}
