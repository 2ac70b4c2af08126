package dev.yonder.objects;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Runs an interface's own default method on a proxy. */
final class DefaultMethods {
    private DefaultMethods() {}

    static @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        DefaultMethods.class.getModule().addReads(owner.getModule());
        if (Modifier.isPublic(owner.getModifiers())) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .asFixedArity()
                .bindTo(proxy)
                .invokeWithArguments(arguments);
    }
}
