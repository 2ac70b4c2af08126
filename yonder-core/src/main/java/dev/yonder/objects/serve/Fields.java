package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes the fields that a view shows. */
final class Fields {
    private Fields() {}

    /** Takes {@code [name]}. */
    static void read(ServedCall served, View view, Object target, List<?> nodes) throws ReflectiveOperationException {
        View.PublicField field = find(served, view, Expect.list(nodes, 1).get(0));
        try {
            Object value = Access.get(field.field(), target);
            served.reply(boxer -> boxer.box(value, field.type()));
        } catch (LinkageError initializerFailed) {
            throw new InvocationTargetException(initializerFailed);
        }
    }

    /** Takes {@code [name, value]}. */
    static void write(ServedCall served, View view, Object target, List<?> nodes) throws ReflectiveOperationException {
        View.PublicField field = find(served, view, Expect.list(nodes, 2).get(0));
        if (Modifier.isFinal(field.field().getModifiers())) {
            throw new RefusedException("the field is final");
        }
        Unboxer unboxer = Unboxer.ofValues(served.context.marshaller(), /* byName= */ true);
        Object value = unboxer.unbox(nodes.get(1), field.type());
        try {
            Access.set(field.field(), target, value);
        } catch (LinkageError initializerFailed) {
            throw new InvocationTargetException(initializerFailed);
        }
        served.reply(boxer -> null);
    }

    private static View.PublicField find(ServedCall served, View view, @Nullable Object name) {
        View.PublicField field = view.fields().get(Expect.string(name));
        if (field == null) {
            throw served.context.noSuchMember(view, "public field", name);
        }
        // If its module is closed, the access itself says so.
        Access.open(field.field());
        Access.requireUsable(field.field());
        return field;
    }
}
