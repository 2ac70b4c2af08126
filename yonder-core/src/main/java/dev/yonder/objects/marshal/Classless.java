package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.convert.ComponentNames;
import dev.yonder.objects.convert.Streams;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.tables.Table;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values that name no class, and are one thing or another by the type that is declared. The names of Python's named
 * tuples and {@code IntEnum}s count where a record or an enum is declared, and their values everywhere else. A
 * dataclass or a file is a reference unless a record or a stream is declared, and a table of numbers is a matrix.
 */
final class Classless {
    private Classless() {}

    /**
     * Returns the plain wire value that such a tag stands for. That is null for a record or a constant that names its
     * class, for a file that is to be a stream, and for a table that is to be a table.
     *
     * @throws RefusedException if its names are not those of the declared record
     */
    static @Nullable Object plain(DescriptionTable descriptions, Tagged node, JavaType declared) {
        List<?> parts = Expect.list(node.value(), 1);
        return switch (node.tag()) {
            case Tags.CONTENTS ->
                Expect.as(Object.class, Expect.list(parts, 2).get(takesNoReference(declared) ? 1 : 0));
            case Tags.STREAM -> Streams.isStream(declared.raw()) ? null : Expect.as(Import.class, parts.get(0));
            case Tags.TABLE ->
                Table.isNamedIn(declared) ? null : Expect.list(parts, 3).get(2);
            default -> plain(descriptions.schema(parts.get(0)), node.tag(), parts, declared);
        };
    }

    /** Builds what a {@code contents}, a {@code stream} or a {@code table} tag holds. */
    static @Nullable Object unbox(Unboxer unboxer, Tagged node, JavaType declared) {
        Object plain = plain(unboxer.marshaller.descriptions, node, declared);
        if (plain != null) {
            return unboxer.unbox(plain, declared);
        }
        List<?> parts = Expect.list(node.value(), 3);
        if (node.tag().equals(Tags.TABLE)) {
            return Columns.unboxTable(unboxer, parts, declared);
        }
        Object file = unboxer.unbox(Expect.as(Import.class, parts.get(1)), JavaType.of(RemoteObject.class));
        return Streams.open(Expect.as(RemoteObject.class, file), Expect.string(parts.get(2)), declared.raw());
    }

    private static @Nullable Object plain(Schema schema, String tag, List<?> parts, JavaType declared) {
        if (!schema.typeName.isEmpty()) {
            return null;
        }
        if (tag.equals(Tags.ENUM)) {
            return Expect.list(parts, 3).get(declared.raw().isEnum() ? 1 : 2);
        }
        List<?> values = parts.subList(1, parts.size());
        Records.requireAll(schema, values);
        String remedy = "; rename them, or pass tuple(value) to go by position";
        return Tuple.copyOf(
                declared.raw().isRecord() ? ComponentNames.inOrder(declared, schema.names, values, remedy) : values);
    }

    private static boolean takesNoReference(JavaType declared) {
        Class<?> type = declared.boxed();
        return type.isRecord() || Number.class.isAssignableFrom(type) || type == Path.class || type == File.class;
    }
}
