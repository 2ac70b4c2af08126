package dev.yonder.objects.call;

import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Buffers;
import dev.yonder.objects.marshal.JavaArrays;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Boxes the arguments of one method. Every way of calling that method uses the same writer. */
public interface ArgumentWriter {
    /** Boxes argument {@code i}. */
    @Nullable
    Object write(Boxer boxer, @Nullable Object[] arguments, int i);

    static ArgumentWriter of(List<JavaType> types) {
        return (boxer, arguments, i) -> boxer.box(arguments[i], types.get(i));
    }

    static ArgumentWriter of(Operation operation) {
        List<JavaType> types = operation.parameters();
        return (boxer, arguments, i) ->
                boxer.copy(arguments[i], types.get(i), operation.isByValue(i) ? Copying.BY_VALUE : Copying.NONE);
    }

    /** For a stream's {@code (buffer)} or {@code (array, offset, length)}, of which only the range is sent. */
    static ArgumentWriter ofRange(Operation operation) {
        ArgumentWriter whole = of(operation);
        return (boxer, arguments, i) -> {
            Object first = arguments[0];
            if (first instanceof Buffer buffer) {
                return Buffers.boxRemaining(boxer, buffer);
            }
            if (first != null
                    && arguments[1] instanceof Integer offset
                    && arguments[2] instanceof Integer length
                    && offset >= 0
                    && length >= 0
                    && length <= Array.getLength(first) - offset) {
                return i == 0 ? JavaArrays.boxRange(boxer, first, offset, length) : (Object) (i == 1 ? 0 : length);
            }
            // A bad range goes as it is, so that the stream throws what it would.
            return whole.write(boxer, arguments, i);
        };
    }
}
