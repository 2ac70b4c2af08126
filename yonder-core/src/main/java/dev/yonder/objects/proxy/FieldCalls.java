package dev.yonder.objects.proxy;

import dev.yonder.api.Call;
import dev.yonder.objects.call.ArgumentWriter;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests that read and write one field of a peer's object. */
final class FieldCalls {
    private final String owner;
    private final String name;
    private final RemoteMethod read;
    private final RemoteMethod write;
    private final RemoteMethod patch;

    FieldCalls(Field field, View view) {
        this.owner = Members.owner(field).getName();
        this.name = field.getName();
        String label = Members.owner(field).getSimpleName() + "." + name;
        JavaType type = view.typeOf(field);
        JavaType text = JavaType.of(String.class);
        this.read = RemoteMethod.of(label, Operations.READ, Effect.READS, type, text, text);
        this.write = RemoteMethod.of(label, Operations.WRITE, Effect.MAY_CHANGE, JavaType.OBJECT, text, text, type);
        ArgumentWriter asTheyAre = (boxer, arguments, i) -> boxer.box(
                arguments[i], JavaType.of(Objects.requireNonNull(arguments[i]).getClass()));
        this.patch = RemoteMethod.of(label, Operations.PATCH, Effect.MAY_CHANGE, JavaType.OBJECT)
                .withArguments(asTheyAre, List.of());
    }

    @Nullable
    Object read(Stub stub) {
        Callee callee = stub.callee;
        return callee.pipeline().call(callee.newCall(read, owner, name), Call.Kind.BLOCKING, (unboxer, reply) -> {
            List<?> parts = Expect.list(reply, 2);
            Object value = read.read(unboxer, parts.get(0));
            if (value != null && value.getClass().isArray() && parts.get(1) instanceof Long stamp) {
                CallOrder.watch(new FieldArray(value, (path, changed, array) -> {
                    // Nobody can see the original of a proxy that was released, or whose connection has ended.
                    if (!stub.target.isReleased() && stub.target.table.size() > 0) {
                        callee.call(patch, owner, name, stamp, path, changed.toByteArray(), array);
                    }
                }));
            }
            return value;
        });
    }

    void write(Stub stub, @Nullable Object value) {
        stub.callee.call(write, owner, name, value);
    }
}
