package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that its sender has given a type, as a cast does in source. It crosses as {@code [type, value]}. */
final class Casts {
    private Casts() {}

    static Class<?> typeOf(Unboxer unboxer, Tagged cast, JavaType declared) {
        String name = Expect.string(Expect.list(cast.value(), 2).get(0));
        Class<?> type = JavaArrays.findType(unboxer, name, declared);
        if (type == null || type == void.class) {
            throw Unboxer.unknown(name);
        }
        return type;
    }

    static @Nullable Object unbox(Unboxer unboxer, Tagged cast, JavaType declared) {
        Class<?> type = typeOf(unboxer, cast, declared);
        List<?> parts = Expect.list(cast.value(), 2);
        // An untrusted peer's cast chooses an overload, but has nothing built that the declared type would not.
        if (unboxer.marshaller.types.options.trustsPeers() || Kind.isScalar(Classes.boxed(type))) {
            return unboxer.unbox(parts.get(1), type.isArray() ? JavaType.of((Type) type) : declared.as(type));
        }
        Object value = unboxer.unbox(parts.get(1), declared);
        if (value != null && !type.isInstance(value)) {
            throw new RefusedException("only a trusted peer can have a " + type.getTypeName() + " built where "
                    + declared + " is declared");
        }
        return value;
    }
}
