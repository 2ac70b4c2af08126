package dev.yonder.objects.proxy;

import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Operations;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The requests that read and write one field of a peer's object. */
final class FieldCalls {
    private final String owner;
    private final String name;
    private final RemoteMethod read;
    private final RemoteMethod write;

    FieldCalls(Field field, View view) {
        this.owner = Members.owner(field).getName();
        this.name = field.getName();
        String label = Members.owner(field).getSimpleName() + "." + name;
        JavaType type = view.typeOf(field);
        JavaType text = JavaType.of(String.class);
        this.read = RemoteMethod.of(label, Operations.READ, Effect.READS, type, text, text);
        this.write = RemoteMethod.of(label, Operations.WRITE, Effect.MAY_CHANGE, JavaType.OBJECT, text, text, type);
    }

    @Nullable
    Object read(Stub stub) {
        return stub.callee.call(read, owner, name);
    }

    void write(Stub stub, @Nullable Object value) {
        stub.callee.call(write, owner, name, value);
    }
}
