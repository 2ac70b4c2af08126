package dev.yonder.objects.subclass;

import dev.yonder.objects.types.Members;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Which of the methods that a proxy inherits it overrides, and which still run on it. */
final class Overrides {
    /** The proxy overrides {@code inherited} and treats the call as one of {@code target}; they differ for a bridge. */
    record Entry(Method inherited, Method target) {}

    private final Supertypes supertypes;
    private final ProxyPackage proxyPackage;
    private final ClassFiles files;

    /** By signature, the method that a virtual call would select if the proxy overrode nothing. */
    private final Map<String, Method> selected = new LinkedHashMap<>();

    /** The same, as if there were no bridges. */
    private final Map<String, Method> written = new LinkedHashMap<>();

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    Overrides(Supertypes supertypes, ProxyPackage proxyPackage, ClassFiles files) {
        this.supertypes = supertypes;
        this.proxyPackage = proxyPackage;
        this.files = files;
        for (Class<?> c = supertypes.type; c != null; c = c.getSuperclass()) {
            inherit(supertypes.isOfInterfaces() ? Members.publicMethods(c) : Members.declaredMethods(c));
        }
        for (Class<?> parent : supertypes.parents()) {
            inherit(Members.methods(parent));
        }
        for (Map.Entry<String, Method> slot : selected.entrySet()) {
            Method method = slot.getValue();
            boolean isOutOfReach = !(isInherited(method) || isInProxyPackage(method));
            if (isOutOfReach && Modifier.isAbstract(method.getModifiers())) {
                throw new CannotSubclassException("only its own package can implement " + MemberRef.of(method));
            }
            if (Modifier.isFinal(method.getModifiers()) || isOutOfReach) {
                continue;
            }
            Method target = method.isBridge() && !supertypes.isOfInterfaces() ? bypassedBy(method) : method;
            if (target != null) {
                entries.put(slot.getKey(), new Entry(method, target));
            }
        }
    }

    private void inherit(List<Method> methods) {
        for (Method method : methods) {
            if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0) {
                offer(selected, method);
                if (!method.isBridge()) {
                    offer(written, method);
                }
            }
        }
    }

    /** The first offer wins, unless an extra interface makes the method public. */
    private static void offer(Map<String, Method> table, Method method) {
        String signature = MemberRef.of(method).signature();
        Method earlier = table.get(signature);
        if (earlier == null || (method.getDeclaringClass().isInterface() && !isPublic(earlier))) {
            table.put(signature, method);
        }
    }

    /**
     * Most bridges make a virtual call, which the proxy catches. One whose target is inherited calls {@code super}
     * instead, and so must be overridden itself. Returns that target.
     */
    private @Nullable Method bypassedBy(Method bridge) {
        if (bridge.getDeclaringClass().isInterface()) {
            return null;
        }
        if (bridge.getDeclaringClass() == ConcurrentHashMap.class
                && bridge.getName().equals("keySet")) {
            // As a Map's method it works, although the one that it bridges to is refused.
            return bridge;
        }
        for (MemberUse use :
                files.require(Members.owner(bridge)).body(MemberRef.of(bridge)).uses()) {
            if (use.opcode == Opcodes.INVOKESPECIAL) {
                return written.get(use.target.signature());
            }
        }
        return null;
    }

    /** Leaves these methods to the proxy's supertypes. */
    void omit(Set<Method> methods) {
        entries.values().removeIf(entry -> methods.contains(entry.inherited()));
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    /** Whether an ordinary call on the proxy can run the body of this method, given its declared access. */
    boolean runsOnProxy(MemberRef method, int access) {
        if (Modifier.isPrivate(access)) {
            return true;
        }
        boolean overridden = entries.containsKey(method.signature());
        if (Modifier.isPublic(access) || Modifier.isProtected(access)) {
            Method chosen = selected.get(method.signature());
            return !overridden && chosen != null && MemberRef.of(chosen).equals(method);
        }
        Class<?> owner = supertypes.named(method.owner());
        return !overridden || owner == null || !proxyPackage.sharesPackageWith(owner);
    }

    private boolean isInProxyPackage(Method method) {
        return proxyPackage.sharesPackageWith(Members.owner(method));
    }

    private static boolean isInherited(Method method) {
        return isPublic(method) || Modifier.isProtected(method.getModifiers());
    }

    private static boolean isPublic(Method method) {
        return Modifier.isPublic(method.getModifiers());
    }
}
