package dev.yonder.objects;

import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.Array;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Boxes the arguments of a typed call, so that plain, one-way and chained calls all send the same thing. */
final class Arguments {
    private Arguments() {}

    /** Boxes argument {@code i}. Of a stream's array or buffer, only the range that is transferred is sent. */
    static @Nullable Object box(Boxer boxer, Plan plan, @Nullable Object[] arguments, int i) {
        if (plan.way() == Plan.Way.BUFFER_RANGE && arguments[0] instanceof Buffer buffer) {
            return Buffers.boxRemaining(boxer, buffer);
        }
        // A bad range goes as it is, so that the stream throws what it would.
        Object array = plan.way() == Plan.Way.ARRAY_RANGE ? arguments[0] : null;
        if (array != null
                && arguments[1] instanceof Integer offset
                && arguments[2] instanceof Integer length
                && offset >= 0
                && length >= 0
                && length <= Array.getLength(array) - offset) {
            return switch (i) {
                case 0 -> JavaArrays.boxRange(boxer, array, offset, length);
                case 1 -> 0;
                default -> length;
            };
        }
        return box(boxer, plan.operation(), i, arguments[i]);
    }

    /** Boxes {@code value} as parameter {@code i} declares it. */
    static @Nullable Object box(Boxer boxer, Operation operation, int i, @Nullable Object value) {
        JavaType type = operation.parameters().get(i);
        return operation.isByValue(i) ? boxer.copy(value, type, Copying.BY_VALUE) : boxer.box(value, type);
    }
}
