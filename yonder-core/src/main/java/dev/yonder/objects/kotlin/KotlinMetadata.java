package dev.yonder.objects.kotlin;

import dev.yonder.api.RefusedException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what only {@code @kotlin.Metadata} says of a class. That holds a protobuf message, and a table of strings. */
final class KotlinMetadata {
    private static final String ANNOTATION = "kotlin.Metadata";
    private static final int KIND_OF_CLASS = 1;

    // The numbers of fields in the compiler's messages.
    private static final int CLASS_FUNCTION = 9;
    private static final int FILE_FUNCTION = 3;
    private static final int FUNCTION_RETURN_TYPE = 3;
    private static final int FUNCTION_JVM_SIGNATURE = 100;
    private static final int SIGNATURE_NAME = 1;
    private static final int TYPE_NULLABLE = 3;

    /** For each method whose name differs from its function's, whether the result is nullable. */
    private static final ClassValue<Map<String, Boolean>> NULLABLE = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            for (Annotation annotation : type.getDeclaredAnnotations()) {
                if (annotation.annotationType().getName().equals(ANNOTATION)) {
                    return read(annotation);
                }
            }
            return Map.of();
        }
    };

    private KotlinMetadata() {}

    /** For a function that returns a value class. Overloads with the same hash in their name agree on this. */
    static boolean returnsNullable(Method method) {
        Boolean isNullable = NULLABLE.get(method.getDeclaringClass()).get(method.getName());
        if (isNullable == null) {
            throw new RefusedException(
                    "it returned null, and its class does not say whether that is a value class which holds null; keep"
                            + " @kotlin.Metadata when you shrink the class",
                    null,
                    true);
        }
        return isNullable;
    }

    private static Map<String, Boolean> read(Annotation metadata) {
        String[] strings = (String[]) element(metadata, "d2");
        // After a zero, each character is a byte. The first message is about the strings.
        ByteBuffer data = StandardCharsets.ISO_8859_1.encode(
                String.join("", (String[]) element(metadata, "d1")).substring(1));
        take(data, varint(data));
        Map<String, Boolean> nullable = new HashMap<>();
        for (ByteBuffer function :
                fields(data, element(metadata, "k").equals(KIND_OF_CLASS) ? CLASS_FUNCTION : FILE_FUNCTION)) {
            for (ByteBuffer name : fields(function, FUNCTION_JVM_SIGNATURE, SIGNATURE_NAME)) {
                nullable.put(
                        strings[varint(name)],
                        fields(function, FUNCTION_RETURN_TYPE, TYPE_NULLABLE).stream()
                                .anyMatch(flag -> varint(flag) != 0));
            }
        }
        return nullable;
    }

    private static Object element(Annotation metadata, String name) {
        Library library = new Library(metadata.annotationType().getClassLoader());
        return Library.get(library.method(ANNOTATION, name), metadata);
    }

    private static List<ByteBuffer> fields(ByteBuffer message, int outer, int inner) {
        return fields(message, outer).stream()
                .flatMap(part -> fields(part, inner).stream())
                .toList();
    }

    /** The values of a field, each from its first byte. These messages hold only varints and further messages. */
    private static List<ByteBuffer> fields(ByteBuffer message, int number) {
        List<ByteBuffer> values = new ArrayList<>();
        for (ByteBuffer rest = message.slice(); rest.hasRemaining(); ) {
            int tag = varint(rest);
            ByteBuffer value = rest.slice();
            int first = varint(rest);
            if ((tag & 7) != 0) {
                value = take(rest, first);
            }
            if (tag >>> 3 == number) {
                values.add(value);
            }
        }
        return values;
    }

    private static ByteBuffer take(ByteBuffer data, int length) {
        ByteBuffer taken = data.slice(data.position(), length);
        data.position(data.position() + length);
        return taken;
    }

    private static int varint(ByteBuffer data) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = data.get();
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
