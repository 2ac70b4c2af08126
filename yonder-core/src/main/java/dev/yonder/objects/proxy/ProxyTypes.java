package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Views;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the local types that a proxy has. The peer's description can only select among those allowed here. */
final class ProxyTypes {
    private ProxyTypes() {}

    /** Returns at most one class, first, and interfaces that can go with it; nothing for an opaque handle. */
    static List<JavaType> choose(LocalTypes local, RemoteType remote, JavaType declared) {
        Class<?> required = declared.raw();
        List<Class<?>> candidates = new ArrayList<>(required == Object.class ? List.of() : List.of(required));
        for (String name : remote.supertypes) {
            Class<?> type = candidate(local, name, required);
            if (type != null && !Gate.isForbidden(type)) {
                candidates.add(type);
            }
        }
        if (Gate.isForbidden(required) && !local.options.trustsPeers()) {
            throw Gate.refusalOf(required);
        }
        List<JavaType> types = Views.mostSpecific(candidates, declared);
        if (types.size() > 1) {
            types.sort(Comparator.comparing((JavaType type) -> !required.isAssignableFrom(type.raw()))
                    .thenComparing(type -> type.raw().isInterface()));
        }
        List<JavaType> chosen = new ArrayList<>();
        for (JavaType type : types) {
            boolean isNeeded = chosen.isEmpty() && required != Object.class;
            if (isNeeded && type.raw().isSealed() && !canExtend(type.raw())) {
                throw new RefusedException(
                        type + " is sealed, and the peer's " + remote.name + " is none of its open subtypes here");
            }
            if (isNeeded || canJoin(local, chosen, type.raw())) {
                chosen.add(type);
            }
        }
        return List.copyOf(chosen);
    }

    private static @Nullable Class<?> candidate(LocalTypes local, String name, Class<?> required) {
        Class<?> jdk = name.startsWith("java.") ? Classes.ofJdk(name) : null;
        if (required == Object.class) {
            if (jdk != null && Gate.isAlwaysShown(jdk)) {
                return jdk;
            }
            Class<?> known = local.known.find(name);
            if (known != null && local.options.trustsPeers() && !local.known.contains(known)) {
                // RealTypes decides on the classes that only trust makes known.
                return null;
            }
            return known != null && (known.isInterface() ? !known.isSealed() : canExtend(known)) ? known : null;
        }
        if (jdk != null && Gate.isCollectionInterface(jdk)) {
            return jdk;
        }
        for (Class<?> allowed : local.options.allowed()) {
            if (allowed.getName().equals(name) && required.isAssignableFrom(allowed)) {
                return allowed;
            }
        }
        return Classes.inSealedFamily(required, name);
    }

    static boolean canExtend(Class<?> type) {
        try {
            SubclassProxy.of(type);
            return true;
        } catch (RefusedException unfit) {
            return false;
        }
    }

    private static boolean canJoin(LocalTypes local, List<JavaType> chosen, Class<?> type) {
        if (!type.isInterface()) {
            return chosen.isEmpty();
        }
        List<Class<?>> interfaces = new ArrayList<>();
        chosen.forEach(other -> interfaces.add(other.raw()));
        interfaces.add(type);
        if (!chosen.isEmpty()) {
            local.countProxyClass(interfaces);
        }
        interfaces.removeIf(other -> !other.isInterface());
        try {
            if (interfaces.size() > 1) {
                SubclassProxy.of(Object.class, interfaces);
            }
            return true;
        } catch (RefusedException clash) {
            return false;
        }
    }
}
