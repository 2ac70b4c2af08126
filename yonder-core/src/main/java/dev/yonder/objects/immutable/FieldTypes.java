package dev.yonder.objects.immutable;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.Buffer;
import java.util.Collection;
import java.util.Map;

/** What the declared type of a field says about copying it. */
final class FieldTypes {
    private FieldTypes() {}

    /** Whether it is a number, a text or the like, which always crosses and never changes. */
    static boolean isSimple(Class<?> type) {
        return Classes.unboxed(type).isPrimitive()
                || type == String.class
                || type == BigInteger.class
                || type.isEnum()
                || (JdkValues.of(type) != null && !crossesAsSnapshot(type));
    }

    /** Whether it holds an array or the like, even inside a collection. A method that wrote to that would change a copy. */
    static boolean holdsSnapshot(Field field) {
        Type type = Members.typeOf(field);
        return type.getTypeName().contains("[]")
                || JavaType.of(type).classes().stream().anyMatch(FieldTypes::crossesAsSnapshot);
    }

    static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || type.getName().startsWith("java.util.concurrent.");
    }

    private static boolean crossesAsSnapshot(Class<?> type) {
        return Buffer.class.isAssignableFrom(type) || type == NdArray.class || JdkValues.isMutableKind(type.getName());
    }
}
