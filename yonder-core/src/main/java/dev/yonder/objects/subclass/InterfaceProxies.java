package dev.yonder.objects.subclass;

import dev.yonder.objects.types.Members;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls default methods on the proxies of interfaces, and checks that several interfaces can be combined. */
public final class InterfaceProxies {
    private InterfaceProxies() {}

    /** Runs an interface's own default method on a proxy. */
    public static @Nullable Object invokeDefault(Object proxy, Method method, @Nullable Object[] arguments)
            throws Throwable {
        Class<?> owner = Members.owner(method);
        InterfaceProxies.class.getModule().addReads(owner.getModule());
        if (proxy instanceof Proxy && Modifier.isPublic(owner.getModifiers())) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        // A class may only call the default methods of an interface that it names itself.
        Class<?> caller = proxy instanceof Proxy ? owner : proxy.getClass();
        for (Class<?> named : caller.getInterfaces()) {
            owner = owner.isAssignableFrom(named) ? named : owner;
        }
        InterfaceProxies.class.getModule().addReads(caller.getModule());
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        return MethodHandles.privateLookupIn(caller, MethodHandles.lookup())
                .findSpecial(owner, method.getName(), type, caller)
                .asFixedArity()
                .bindTo(proxy)
                .invokeWithArguments(arguments);
    }

    /** Interfaces can clash, as {@code List} and {@code Deque} do in the result of {@code reversed()}. */
    static void requireCompatible(List<Class<?>> interfaces) {
        Map<String, List<Class<?>>> results = new HashMap<>();
        for (Class<?> type : interfaces) {
            for (Method method : Members.methods(type)) {
                if (!Modifier.isStatic(method.getModifiers()) && Members.whyUnusable(method) == null) {
                    String signature = MemberRef.of(method).signature();
                    String call = signature.substring(0, signature.indexOf(')'));
                    results.computeIfAbsent(call, unused -> new ArrayList<>()).add(method.getReturnType());
                }
            }
        }
        results.forEach((call, types) -> {
            if (types.stream().noneMatch(type -> types.stream().allMatch(other -> other.isAssignableFrom(type)))) {
                throw new CannotSubclassException(
                        "its interfaces disagree on the result of " + call.substring(0, call.indexOf('.')));
            }
        });
    }
}
