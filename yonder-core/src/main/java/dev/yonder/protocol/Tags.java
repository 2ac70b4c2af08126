package dev.yonder.protocol;

import dev.yonder.wire.value.Tagged;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tags that Yonder peers add to the wire format. docs/protocol.md gives their contents. */
public final class Tags {
    public static final String REF = "ref";
    public static final String HOME = "home";
    public static final String LONG = "long";
    public static final String SHORT = "short";
    public static final String BYTE = "byte";
    public static final String FLOAT32 = "float32";
    public static final String CHAR = "char";
    public static final String BIGINT = "bigint";
    public static final String COMPLEX = "complex";
    public static final String VALUE = "value";
    public static final String CLASS = "class";
    public static final String ENUM = "enum";
    public static final String RECORD = "record";
    public static final String RECORDS = "records";
    public static final String OPTIONAL = "optional";
    public static final String SET = "set";
    public static final String MAP = "map";
    public static final String ENTRY = "entry";
    public static final String ARRAY = "array";
    public static final String BUFFER = "buffer";
    public static final String SAME = "same";
    public static final String OBJECT = "object";
    public static final String COLLECTION = "collection";
    public static final String ADAPTED = "adapted";
    public static final String THROWN = "thrown";
    public static final String FUTURE = "future";
    public static final String DONE = "done";
    public static final String FAILED = "failed";
    public static final String RAISED = "raised";
    public static final String DECIMAL = "decimal";
    public static final String SHARED = "shared";
    public static final String NON_NULL = "nonnull";
    public static final String REPEATED = "repeated";
    public static final String STREAMED = "streamed";
    public static final String CAST = "cast";
    public static final String EXTENSION = "extension";
    public static final String IMMUTABLE = "immutable";
    public static final String EITHER = "either";
    public static final String LATER = "later";
    public static final String WITH_LATER = "with_later";
    public static final String MEMBER = "member";
    public static final String CONTENTS = "contents";
    public static final String STREAM = "stream";
    public static final String TABLE = "table";
    public static final String STATE = "state";

    /** The binary document format numbers the tags in this order, so new ones go last. */
    public static final List<String> ALL = List.of(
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
            NON_NULL,
            REPEATED,
            STREAMED,
            CAST,
            EXTENSION,
            IMMUTABLE,
            EITHER,
            LATER,
            WITH_LATER,
            CONTENTS,
            STREAM,
            TABLE,
            STATE,
            MEMBER);

    private Tags() {}

    /** A tag whose value is the list of {@code parts}. */
    public static Tagged of(String tag, @Nullable Object... parts) {
        return new Tagged(tag, Arrays.asList(parts));
    }
}
