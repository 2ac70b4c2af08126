package dev.yonder.agent;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and writes of a proxy's fields through a {@link Field}, a method handle or {@link Object#clone}. */
final class ReflectiveAccess {
    /** Starts the site of one of {@link Field}'s methods, whose name follows. */
    static final String SITE = "Field.";

    private ReflectiveAccess() {}

    static boolean reachesProxy(Object means, @Nullable Object object) {
        if (means instanceof Field field) {
            return !Modifier.isStatic(field.getModifiers()) && ProxyTable.standsFor(object, field.getDeclaringClass());
        }
        // To the handle of a static field, the object is only a value.
        return ProxyTable.isProxy(object)
                && !((VarHandle) means).coordinateTypes().isEmpty();
    }

    /** The operands are the proxy, the field and, for a write, the value. An array converts values as a field does. */
    @SuppressWarnings("deprecation") // Only isAccessible tells whether a final field may be written.
    static @Nullable Object forward(String site, @Nullable Object[] operands) {
        Field field = (Field) Objects.requireNonNull(operands[1]);
        Object cell = Array.newInstance(field.getType(), 1);
        if (operands.length > 2) {
            if (Modifier.isFinal(field.getModifiers()) && !field.isAccessible()) {
                throw ReflectiveAccess.<RuntimeException>rethrow(
                        new IllegalAccessException("Can not set the final field " + field));
            }
            Array.set(cell, 0, operands[2]);
            return ProxyTable.forward(siteOf(Agent.SET, field), operands[0], Array.get(cell, 0));
        }
        Array.set(cell, 0, ProxyTable.forward(siteOf(Agent.GET, field), operands[0]));
        return switch (site.substring(SITE.length())) {
            case "getBoolean" -> (Object) Array.getBoolean(cell, 0);
            case "getByte" -> (Object) Array.getByte(cell, 0);
            case "getChar" -> (Object) Array.getChar(cell, 0);
            case "getShort" -> (Object) Array.getShort(cell, 0);
            case "getInt" -> (Object) Array.getInt(cell, 0);
            case "getLong" -> (Object) Array.getLong(cell, 0);
            case "getFloat" -> (Object) Array.getFloat(cell, 0);
            case "getDouble" -> (Object) Array.getDouble(cell, 0);
            default -> Array.get(cell, 0);
        };
    }

    /** Returns a handle that does what {@code direct} does to a field, but to the original if it is given a proxy. */
    static MethodHandle adapt(MethodHandle direct) {
        String site;
        try {
            Field field = MethodHandles.reflectAs(Field.class, direct);
            if (Modifier.isStatic(field.getModifiers())
                    || field.getDeclaringClass().getClassLoader() == null) {
                return direct;
            }
            site = siteOf(direct.type().parameterCount() == 1 ? Agent.GET : Agent.SET, field);
        } catch (LinkageError namesMissingClass) {
            site = Agent.REFUSE + "a method handle";
        }
        MethodType type = direct.type();
        if (type.parameterCount() == 0) {
            return direct;
        }
        return MethodHandles.guardWithTest(
                Handles.IS_PROXY.asType(methodType(boolean.class, type.parameterType(0))),
                Handles.FORWARD
                        .bindTo(site)
                        .asCollector(Object[].class, type.parameterCount())
                        .asType(type),
                direct);
    }

    /** An override of {@code clone} has a guard, but the JDK's own would copy the proxy's empty fields. */
    static void beforeClone(@Nullable Object object) {
        if (object == null || !ProxyTable.isProxy(object)) {
            return;
        }
        for (Class<?> type = object.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals("clone") && method.getParameterCount() == 0) {
                    return;
                }
            }
        }
        ProxyTable.forward(Agent.REFUSE + "Object.clone", object);
    }

    private static String siteOf(String kind, Field field) {
        return kind + field.getDeclaringClass().getName().replace('.', '/') + "." + field.getName();
    }

    @SuppressWarnings("unchecked") // The guarded method declares it.
    private static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** Few programs need these. */
    private static final class Handles {
        static final MethodHandle IS_PROXY = find("isProxy", methodType(boolean.class, Object.class));
        static final MethodHandle FORWARD = find("forward", methodType(Object.class, String.class, Object[].class));

        private static MethodHandle find(String name, MethodType type) {
            try {
                return MethodHandles.lookup()
                        .findStatic(ProxyTable.class, name, type)
                        .asFixedArity();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        }
    }
}
