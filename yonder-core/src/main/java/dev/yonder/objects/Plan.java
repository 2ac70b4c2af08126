package dev.yonder.objects;

import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a proxy does for one method, worked out once.
 *
 * @param index the peer's number for the method, or {@link RemoteType#MISSING}
 * @param isQuiet whether it changes nothing, so that what was read ahead stays good
 * @param writesCollection whether it is a method of a collection that may change it
 */
record Plan(Operation operation, Integer index, Way way, boolean isQuiet, boolean writesCollection) {
    enum Way {
        REMOTE,
        /** Only the range {@code (array, offset, length)} is sent. */
        ARRAY_RANGE,
        /** Only the remaining part of the first argument is sent. */
        BUFFER_RANGE,
        EQUALS,
        HASH_CODE,
        TO_STRING,
        /** Done here, over a cursor. */
        TRAVERSAL,
        ENTRY_KEY,
        ENTRY_VALUE,
        MISSING
    }

    private static final Set<String> TRANSFERS = Set.of("read", "write", "readNBytes", "readFully");

    private static final List<Class<?>> STREAMS = List.of(
            InputStream.class,
            OutputStream.class,
            Reader.class,
            Writer.class,
            DataInput.class,
            DataOutput.class,
            ReadableByteChannel.class,
            WritableByteChannel.class);

    static Plan of(Operation operation, RemoteType remote, View view) {
        int index = remote.indexOf(operation, view);
        Way way = wayOf(operation, index, remote, view);
        boolean isMap = view.typeThatIs(Map.class) != null;
        boolean isEntry = view.typeThatIs(Map.Entry.class) != null;
        boolean isCollection = isMap || isEntry || view.typeThatIs(Collection.class) != null;
        boolean reads = Gate.isReading(operation.name());
        // A lookup reorders a map that is kept in order of access.
        boolean isQuiet = isOfObject(operation)
                || (reads
                        && (remote.traits.isOrdinary() || isEntry)
                        && !(isMap && operation.name().startsWith("get")));
        return new Plan(operation, index, way, isQuiet, isCollection && !reads);
    }

    static boolean isOfObject(Operation operation) {
        return !Collections.disjoint(operation.signatures(), View.OF_OBJECT);
    }

    private static Way wayOf(Operation operation, int index, RemoteType remote, View view) {
        if (isOfObject(operation)) {
            return switch (operation.name()) {
                case "equals" -> Way.EQUALS;
                case "hashCode" -> Way.HASH_CODE;
                default -> Way.TO_STRING;
            };
        }
        if (index == RemoteType.MISSING) {
            return Way.MISSING;
        }
        if (CollectionCalls.handles(operation, remote.traits, view)) {
            return Way.TRAVERSAL;
        }
        if (view.typeThatIs(Map.Entry.class) != null && operation.parameters().isEmpty()) {
            return switch (operation.name()) {
                case "getKey" -> Way.ENTRY_KEY;
                case "getValue" -> Way.ENTRY_VALUE;
                default -> Way.REMOTE;
            };
        }
        if (TRANSFERS.contains(operation.name())
                && STREAMS.stream().anyMatch(type -> declares(type, operation, view))) {
            List<?> types = operation.parameters().stream().map(JavaType::raw).toList();
            if (types.equals(List.of(byte[].class, int.class, int.class))
                    || types.equals(List.of(char[].class, int.class, int.class))) {
                return Way.ARRAY_RANGE;
            }
            if (types.equals(List.of(ByteBuffer.class)) || types.equals(List.of(CharBuffer.class))) {
                return Way.BUFFER_RANGE;
            }
        }
        return Way.REMOTE;
    }

    /** Whether {@code operation} is a method of {@code type}, and so bound by that type's contract. */
    static boolean declares(Class<?> type, Operation operation, View view) {
        if (view.typeThatIs(type) == null) {
            return false;
        }
        for (var method : type.getMethods()) {
            if (method.getName().equals(operation.name()) && view.find(method) == operation) {
                return true;
            }
        }
        return false;
    }
}
