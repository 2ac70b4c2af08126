package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** It is the peer that asks for a snapshot, so one may hold only what an untrusted peer could read member by member. */
final class Snapshots {
    private Snapshots() {}

    /** Returns the type under which each part of {@code value} is shown, or refuses if one is not. */
    static List<JavaType> shownParts(Boxer boxer, Layout layout, Object value, JavaType declared) {
        if (boxer.marshaller.types.options.trustsPeers() && !boxer.marshaller.isPeerUntyped()) {
            return layout.types(declared);
        }
        View view = boxer.exposureOf(value, declared).view();
        List<JavaType> types = new ArrayList<>();
        for (int i = 0; i < layout.names().size(); i++) {
            Field field = layout.field(i);
            View.PublicField shown = view.fields().get(field.getName());
            JavaType type = shown != null && shown.field().equals(field)
                    ? shown.type()
                    : resultOfGetter(view, value, field.getName(), layout.get(value, i));
            if (type == null) {
                throw new RefusedException("a snapshot of this " + view.name() + " would show the field "
                        + field.getName() + ", which no public getter of that type returns; "
                        + (boxer.marshaller.isPeerUntyped()
                                ? "read what you need through its methods"
                                : "if that is fine, mark its"
                                        + " class @ByValue, or allow(...) a type that has the getter"));
            }
            types.add(type);
        }
        return types;
    }

    private static @Nullable JavaType resultOfGetter(
            View view, Object instance, String field, @Nullable Object content) {
        String capitalized = Character.toUpperCase(field.charAt(0)) + field.substring(1);
        for (String candidate : List.of(field, "get" + capitalized, "is" + capitalized)) {
            Operation operation = view.find(candidate + "()");
            try {
                if (operation != null
                        && operation.invocable() instanceof Method getter
                        && getter.getReturnType() != void.class
                        && Objects.deepEquals(Access.invoke(getter, instance), content)) {
                    return operation.result();
                }
            } catch (ReflectiveOperationException e) {
                throw new RefusedException(operation + " failed during a snapshot: " + e.getCause(), e, false);
            }
        }
        return null;
    }
}
