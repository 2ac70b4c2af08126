package dev.yonder.objects;

import dev.yonder.wire.value.Tagged;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tags that Yonder peers add to the wire format. docs/protocol.md gives their contents. */
final class Tags {
    static final String REF = "ref";
    static final String HOME = "home";
    static final String LONG = "long";
    static final String SHORT = "short";
    static final String BYTE = "byte";
    static final String FLOAT32 = "float32";
    static final String CHAR = "char";
    static final String BIGINT = "bigint";
    static final String COMPLEX = "complex";
    static final String VALUE = "value";
    static final String CLASS = "class";
    static final String ENUM = "enum";
    static final String RECORD = "record";
    static final String RECORDS = "records";
    static final String OPTIONAL = "optional";
    static final String SET = "set";
    static final String MAP = "map";
    static final String ENTRY = "entry";
    static final String ARRAY = "array";
    static final String BUFFER = "buffer";
    static final String SAME = "same";
    static final String OBJECT = "object";
    static final String COLLECTION = "collection";
    static final String ADAPTED = "adapted";
    static final String THROWN = "thrown";
    static final String FUTURE = "future";
    static final String DONE = "done";
    static final String FAILED = "failed";
    static final String RAISED = "raised";
    static final String DECIMAL = "decimal";
    static final String SHARED = "shared";
    static final String NON_NULL = "nonnull";

    /** The binary document format numbers the tags in this order, so new ones go last. */
    static final List<String> ALL = List.of(
            REF,
            HOME,
            LONG,
            SHORT,
            BYTE,
            FLOAT32,
            CHAR,
            BIGINT,
            COMPLEX,
            VALUE,
            CLASS,
            ENUM,
            RECORD,
            RECORDS,
            OPTIONAL,
            SET,
            MAP,
            ENTRY,
            ARRAY,
            BUFFER,
            SAME,
            OBJECT,
            COLLECTION,
            ADAPTED,
            THROWN,
            FUTURE,
            DONE,
            FAILED,
            RAISED,
            DECIMAL,
            SHARED,
            NON_NULL);

    private Tags() {}

    /** A tag whose value is the list of {@code parts}. */
    static Tagged of(String tag, @Nullable Object... parts) {
        return new Tagged(tag, Arrays.asList(parts));
    }
}
