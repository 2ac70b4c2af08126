package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses the types that the proxy of a trusted peer's object has beyond the declared ones: its real class or the
 * nearest that will do, and its interfaces. A type is left out if it would change what a declared method does.
 */
final class RealTypes {
    private final LocalTypes local;
    private final RemoteType remote;
    private final View declaredView;
    private final List<JavaType> chosen;

    private RealTypes(LocalTypes local, RemoteType remote, View declaredView) {
        this.local = local;
        this.remote = remote;
        this.declaredView = declaredView;
        this.chosen = declaredView.allTypes();
    }

    /** Returns the types of {@code declaredView}, and then the further ones. */
    static List<JavaType> choose(LocalTypes local, RemoteType remote, JavaType declared, View declaredView) {
        RealTypes types = new RealTypes(local, remote, declaredView);
        List<Class<?>> candidates = new ArrayList<>();
        for (String name : remote.supertypes) {
            Class<?> type = local.known.find(name);
            if (type != null && isVisible(type)) {
                candidates.add(type);
            }
        }
        for (Class<?> type : candidates) {
            if (Gate.isForbidden(type) && declared.raw() == Object.class) {
                throw new RefusedException("a " + type.getName() + " has no typed proxy; use the dynamic API");
            }
        }
        // Classes come first, each before its superclass, so that a class is not kept out by an interface.
        candidates.sort((a, b) -> Integer.compare(depth(b), depth(a)));
        candidates.forEach(type -> types.offer(declared.as(type)));
        return List.copyOf(types.chosen);
    }

    /** Returns the class that is of all these types. */
    static SubclassProxy proxyClass(List<JavaType> types) {
        Class<?> base = Object.class;
        List<Class<?>> interfaces = new ArrayList<>();
        for (JavaType type : types) {
            Class<?> raw = type.raw();
            if (types.stream().anyMatch(other -> other.raw() != raw && raw.isAssignableFrom(other.raw()))) {
                continue;
            }
            if (raw.isInterface()) {
                interfaces.add(raw);
            } else if (base == Object.class) {
                base = raw;
            } else {
                throw new RefusedException("no class extends both " + base.getName() + " and " + raw.getName());
            }
        }
        return SubclassProxy.of(base, interfaces);
    }

    /** The holder's own code can name a class of its own package, but not one that a module hides. */
    private static boolean isVisible(Class<?> type) {
        return type.getModule().isNamed()
                ? Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName())
                : !type.isAnonymousClass();
    }

    private static int depth(Class<?> type) {
        return type.getSuperclass() == null ? 0 : 1 + depth(type.getSuperclass());
    }

    private void offer(JavaType type) {
        Class<?> raw = type.raw();
        if ((raw.isSealed() && Modifier.isAbstract(raw.getModifiers()))
                || Gate.isForbidden(raw)
                || local.kindOf(raw) != Kind.REFERENCE
                || chosen.stream().anyMatch(other -> raw.isAssignableFrom(other.raw()))) {
            return;
        }
        chosen.add(type);
        if (!works(raw)) {
            chosen.remove(chosen.size() - 1);
        }
    }

    private boolean works(Class<?> added) {
        try {
            View view = local.views.ofRealProxy(List.copyOf(chosen));
            // If the peer lacks a method, the class here is another version, or only has the same name.
            boolean differs = view.operations().stream()
                    .anyMatch(operation -> remote.indexOf(operation, view) == RemoteType.MISSING);
            if ((!added.isInterface() && (differs || (!proxyClass(chosen).isWoven() && wouldRunHere(added, view))))
                    || !declaredView.operations().stream().allMatch(operation -> isAlike(operation, view))) {
                return false;
            }
            proxyClass(chosen);
            return true;
        } catch (RefusedException unfit) {
            return false;
        }
    }

    /** A subclass cannot pass on a final method, so the declared types must not have one. */
    private boolean wouldRunHere(Class<?> type, View view) {
        return Members.methods(type).stream()
                .filter(method -> Modifier.isFinal(method.getModifiers()))
                .map(view::find)
                .anyMatch(real -> real != null
                        && !Modifier.isFinal(real.method().getModifiers())
                        && declaredView.find(real.method()) != null);
    }

    /** Whether the arguments and the result of a declared method cross in {@code view} as they otherwise would. */
    private boolean isAlike(Operation declared, View view) {
        Operation real = view.find(declared.method());
        return real != null
                && real.returnsFuture() == declared.returnsFuture()
                && real.isResultByValue() == declared.isResultByValue()
                && IntStream.range(0, declared.parameters().size())
                        .allMatch(i -> real.isByValue(i) == declared.isByValue(i))
                && (real.result().raw() == declared.result().raw()
                        || canArriveAs(real.result().raw(), declared.result().raw()));
    }

    /** Whether a result that the owner sends as {@code sent} can always be given the type that an override declares. */
    private boolean canArriveAs(Class<?> narrower, Class<?> sent) {
        Kind kind = local.kindOf(narrower);
        if (kind == Kind.RECORD || kind == Kind.ENUM) {
            // Behind an open interface these are references.
            return !sent.isInterface();
        }
        return kind != Kind.REFERENCE
                || (narrower.isInterface() ? !narrower.isSealed() : ProxyTypes.canExtend(narrower));
    }
}
