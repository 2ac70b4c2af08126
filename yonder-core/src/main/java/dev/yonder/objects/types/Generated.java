package dev.yonder.objects.types;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;

/**
 * Sees through the classes that frameworks generate around an object, to advise it, mock it or load it lazily. What
 * they add is the framework's own machinery, such as a way to swap the target, and was never meant to be served.
 */
public final class Generated {
    private static final ClassValue<Boolean> IS_GENERATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !sourceOf(type).equals(type);
        }
    };

    private Generated() {}

    /**
     * Whether {@code type} is a generated subclass. Generators name one after what it stands for, as in
     * {@code Orders$$SpringCGLIB$$0} or {@code Order$HibernateProxy}. A compiler does that only for a nested or synthetic class.
     */
    public static boolean is(Class<?> type) {
        return IS_GENERATED.get(type);
    }

    /** The class or interface that a generated subclass stands for, and any other class as it is. */
    public static Class<?> sourceOf(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        if (parent == Object.class && type.getInterfaces().length > 0) {
            parent = type.getInterfaces()[0];
        }
        return parent != null && isNamedAfter(type, parent) && !type.isSynthetic() && type.getEnclosingClass() == null
                ? sourceOf(parent)
                : type;
    }

    /**
     * A JDK proxy without the interfaces that its framework has put after the object's own, and any other object as it
     * is. The framework's are those from the same makers as the proxy's handler, to which calls still go.
     */
    public static Object withoutMachinery(Object object) {
        Class<?> type = object.getClass();
        if (!Proxy.isProxyClass(type)) {
            return object;
        }
        InvocationHandler handler = Proxy.getInvocationHandler(object);
        String framework = makersOf(handler.getClass());
        Class<?>[] interfaces = type.getInterfaces();
        int own = interfaces.length;
        while (own > 0 && makersOf(interfaces[own - 1]).equals(framework)) {
            own--;
        }
        // With only the JDK's interfaces left, the handler's makers are also the object's.
        Class<?>[] kept = Arrays.copyOf(interfaces, own);
        return own == interfaces.length || Arrays.stream(kept).allMatch(Classes::isJdk)
                ? object
                : Proxy.newProxyInstance(type.getClassLoader(), kept, handler);
    }

    /** A generator may use a package of its own. Scala's {@code Order$} is an object, which may extend its class. */
    private static boolean isNamedAfter(Class<?> type, Class<?> parent) {
        String name = withoutPackage(type);
        String stem = withoutPackage(parent);
        return name.length() > stem.length() + 1 && (name.startsWith(stem + "$") || name.startsWith(stem + "_$"));
    }

    private static String withoutPackage(Class<?> type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1);
    }

    /** The first two parts of its package, such as {@code org.springframework}. */
    private static String makersOf(Class<?> type) {
        String name = type.getPackageName();
        int end = name.indexOf('.', name.indexOf('.') + 1);
        return end < 0 ? name : name.substring(0, end);
    }
}
