package dev.yonder.spawn;

import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;

/** Writes generic types as class files have them. A type variable becomes its erasure. */
final class Signatures {
    private final StringBuilder text = new StringBuilder();

    private Signatures() {}

    static String of(Constructor<?> constructor) {
        Signatures signature = new Signatures();
        signature.text.append('(');
        for (Type parameter : constructor.getGenericParameterTypes()) {
            signature.write(parameter);
        }
        return signature.text.append(")V").toString();
    }

    private void write(Type type) {
        if (type instanceof ParameterizedType generic) {
            write(generic.getRawType());
            if (generic.getActualTypeArguments().length > 0) {
                text.setCharAt(text.length() - 1, '<');
                for (Type argument : generic.getActualTypeArguments()) {
                    write(argument);
                }
                text.append(">;");
            }
        } else if (type instanceof WildcardType wildcard) {
            boolean isSuper = wildcard.getLowerBounds().length > 0;
            text.append(isSuper ? '-' : '+');
            write((isSuper ? wildcard.getLowerBounds() : wildcard.getUpperBounds())[0]);
        } else if (type instanceof GenericArrayType array) {
            text.append('[');
            write(array.getGenericComponentType());
        } else if (type instanceof TypeVariable<?> variable) {
            Type bound = Members.bound(variable);
            write(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
        } else if (Members.isMissing((Class<?>) type)) {
            write(Object.class);
        } else {
            text.append(((Class<?>) type).descriptorString());
        }
    }
}
