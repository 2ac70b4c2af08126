package dev.yonder.objects.proxy;

import dev.yonder.objects.call.ArgumentWriter;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.Obstacle;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Operations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a proxy does for one method, worked out once.
 */
record MethodPlan(Operation operation, Way way, RemoteMethod method, boolean isAsync) {
    enum Way {
        REMOTE,
        EQUALS,
        HASH_CODE,
        TO_STRING,
        /** Done here, over a cursor. */
        TRAVERSAL,
        /** A list's {@code size} or {@code get}. */
        INDEXED,
        ENTRY_KEY,
        ENTRY_VALUE,
        MISSING,
        /** Not in the view, so the request names it. */
        UNLISTED
    }

    private static final Set<String> TRANSFERS = Set.of("read", "write", "readNBytes", "readFully");

    private static final Set<List<?>> RANGES = Set.of(
            List.of(byte[].class, int.class, int.class),
            List.of(char[].class, int.class, int.class),
            List.of(ByteBuffer.class),
            List.of(CharBuffer.class));
    private static final List<Class<?>> STREAMS = List.of(
            InputStream.class,
            OutputStream.class,
            Reader.class,
            Writer.class,
            DataInput.class,
            DataOutput.class,
            ReadableByteChannel.class,
            WritableByteChannel.class);

    static MethodPlan of(Operation operation, RemoteType remote, View view) {
        int index = remote.indexOf(operation, view);
        Way way = wayOf(operation, index, remote, view);
        boolean isMap = view.typeThatIs(Map.class) != null;
        boolean isEntry = view.typeThatIs(Map.Entry.class) != null;
        boolean isCollection = isMap || isEntry || view.typeThatIs(Collection.class) != null;
        boolean reads = Gate.isReading(operation.name());
        // A lookup reorders a map that is kept in order of access.
        boolean changesNothing = isOfObject(operation)
                || (reads
                        && (remote.traits.isOrdinary() || isEntry)
                        && !(isMap && operation.name().startsWith("get")));
        Effect effect =
                changesNothing ? Effect.READS : isCollection && !reads ? Effect.CHANGES_COLLECTION : Effect.MAY_CHANGE;
        ArgumentWriter writer =
                transfersRange(operation, view) ? ArgumentWriter.ofRange(operation) : ArgumentWriter.of(operation);
        return new MethodPlan(
                operation, way, RemoteMethod.of(operation, index, effect, writer), operation.returnsFuture());
    }

    /** For a method that is not public. The request's first two arguments are its class and its signature. */
    static MethodPlan ofUnlisted(Method method, View view) {
        Operation operation = view.unlisted(method);
        ArgumentWriter own = ArgumentWriter.of(operation);
        ArgumentWriter writer =
                (boxer, all, i) -> i < 2 ? all[i] : own.write(boxer, Arrays.copyOfRange(all, 2, all.length), i - 2);
        RemoteMethod remote = RemoteMethod.of(operation, Operations.INVOKE, Effect.MAY_CHANGE, writer);
        return new MethodPlan(operation, Way.UNLISTED, remote, operation.returnsFuture());
    }

    /** This plan, refusing the call if no result could arrive. A type argument says too little to tell. */
    MethodPlan refusingEarly(LocalTypes types) {
        JavaType written = JavaType.of(operation.method().getGenericReturnType());
        boolean isAsWritten = !operation.isResultByValue()
                && written.raw() == operation.result().raw();
        Obstacle obstacle = isAsWritten ? Obstacle.to(written, types) : null;
        return obstacle == null ? this : new MethodPlan(operation, way, method.withObstacle(obstacle), isAsync);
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
        if (IndexedReads.handles(operation, remote.traits, view)) {
            return Way.INDEXED;
        }
        if (view.typeThatIs(Map.Entry.class) != null && operation.parameters().isEmpty()) {
            return switch (operation.name()) {
                case "getKey" -> Way.ENTRY_KEY;
                case "getValue" -> Way.ENTRY_VALUE;
                default -> Way.REMOTE;
            };
        }
        return Way.REMOTE;
    }

    private static boolean transfersRange(Operation operation, View view) {
        return TRANSFERS.contains(operation.name())
                && RANGES.contains(
                        operation.parameters().stream().map(JavaType::raw).toList())
                && STREAMS.stream().anyMatch(type -> declares(type, operation, view));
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
