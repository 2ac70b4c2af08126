package dev.yonder.objects.proxy;

import dev.yonder.api.PartialProxy;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Entities;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KotlinTypes;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses the types that a proxy has beyond the declared ones: its object's real class or the nearest that will do, and
 * its interfaces. A type is left out if it would change what a declared method does.
 */
final class RealTypes {
    private final LocalTypes local;
    private final RemoteType remote;
    private final JavaType declared;
    private final View declaredView;
    private final boolean isTrusted;
    private final List<JavaType> chosen;

    RealTypes(LocalTypes local, RemoteType remote, JavaType declared, View declaredView) {
        this.local = local;
        this.remote = remote;
        this.declared = declared;
        this.declaredView = declaredView;
        this.isTrusted = local.options.trustsPeers();
        this.chosen = declaredView.allTypes();
    }

    /**
     * Returns the view with the further types, or the declared one if there are none.
     *
     * @throws RefusedException if the program tests for a type that the proxy cannot have
     */
    View choose(boolean isRoot) {
        List<Class<?>> real = localTypesOf(local, remote);
        for (Class<?> type : real) {
            if (isTrusted && isOutOfReach(type) && declared.raw() == Object.class) {
                throw new RefusedException("a " + type.getName() + " has no typed proxy; use the dynamic API");
            }
        }
        // A service's own class is seldom a client's business, and its initializer may well start that service.
        boolean waitsToBeAsked =
                !isTrusted && (chosen.isEmpty() || (isRoot && declared.raw().isInterface()));
        if (!waitsToBeAsked || isAskedFor(real)) {
            for (Class<?> type : real) {
                if (isTrusted || mayBeNamed(type, real)) {
                    offer(declared.as(type));
                }
            }
            HiddenTypes hidden = new HiddenTypes(local, real, chosen);
            hidden.requireUntested();
            if (hidden.withMoreProperties() != null) {
                offer(JavaType.of(PartialProxy.class));
            }
        }
        return chosen.equals(declaredView.allTypes()) ? declaredView : view();
    }

    /** The object's types that this process has. Each class comes before its superclass, and interfaces come last. */
    static List<Class<?>> localTypesOf(LocalTypes local, RemoteType remote) {
        List<Class<?>> real = new ArrayList<>();
        for (String name : remote.realTypes) {
            Class<?> type = local.options.trustsPeers() ? local.known.find(name) : local.known.peek(name);
            if (type != null && Classes.canBeNamed(type) && !KotlinTypes.isMachinery(type)) {
                int place = real.size();
                while (place > 0 && depth(real.get(place - 1)) < depth(type)) {
                    place--;
                }
                real.add(place, type);
            }
        }
        return real;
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

    /** The JDK's own code uses the fields of a thread, a class loader and their kin. */
    private static boolean isOutOfReach(Class<?> type) {
        return !type.isInterface() && Classes.isJdk(type) && Gate.isForbidden(type);
    }

    private boolean isAskedFor(List<Class<?>> real) {
        for (Class<?> type : real) {
            if (!Classes.isJdk(type) && !isChosen(type) && local.program.asksFor(type)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an untrusted peer may have {@code type} initialized here, by naming it or a subtype of it. */
    private boolean mayBeNamed(Class<?> type, List<Class<?>> real) {
        if (Classes.isJdk(type) ? type.isInterface() : Entities.marksProxies(type)) {
            return true;
        }
        for (Class<?> named : real) {
            if (type.isAssignableFrom(named) && (isExpected(named) || local.known.contains(named))) {
                return true;
            }
        }
        return false;
    }

    private boolean isExpected(Class<?> type) {
        for (JavaType expected : Classes.isJdk(type) ? declaredView.allTypes() : List.of(declared)) {
            if (expected.raw().isAssignableFrom(type) && !Classes.isWide(expected.raw())) {
                return true;
            }
        }
        return false;
    }

    private boolean isChosen(Class<?> type) {
        for (JavaType other : chosen) {
            if (type.isAssignableFrom(other.raw())) {
                return true;
            }
        }
        return false;
    }

    /** A class that an untrusted peer has chosen must not decide which types a result may have built. */
    private View view() {
        List<JavaType> types = List.copyOf(chosen);
        int count = declaredView.allTypes().size();
        return isTrusted
                ? local.views.ofRealProxy(types)
                : local.views.ofRealProxy(types.subList(0, count), types.subList(count, types.size()));
    }

    private static int depth(Class<?> type) {
        return type.getSuperclass() == null ? 0 : 1 + depth(type.getSuperclass());
    }

    private void offer(JavaType type) {
        Class<?> raw = type.raw();
        if ((raw.isSealed() && Modifier.isAbstract(raw.getModifiers()))
                || isOutOfReach(raw)
                || local.forbidsProxyOf(raw)
                || isChosen(raw)
                || (local.kindOf(raw) != Kind.REFERENCE && local.kindOf(raw) != Kind.BY_VALUE)) {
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
            boolean differs = isTrusted
                    && remote.supertypes.contains(added.getName())
                    && view.operations().stream()
                            .anyMatch(operation -> remote.indexOf(operation, view) == RemoteType.MISSING);
            if ((!added.isInterface() && (differs || (!proxyClass(chosen).isWoven() && wouldRunHere(added, view))))
                    || !declaredView.operations().stream().allMatch(operation -> isAlike(operation, view))) {
                return false;
            }
            if (isTrusted) {
                proxyClass(chosen);
                return true;
            }
            local.countProxyClass(chosen.stream().<Class<?>>map(JavaType::raw).toList());
            // Further fields would be fetched as types of the peer's choice.
            return proxyClass(chosen).carried().stream()
                    .allMatch(field -> declaredView.typeThatIs(Members.owner(field)) != null);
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
        if (!isTrusted && Classes.isWide(sent) && !Classes.isJdk(narrower) && !local.known.contains(narrower)) {
            return false;
        }
        if (kind == Kind.RECORD || kind == Kind.ENUM) {
            // Behind an open interface these may be references.
            return !sent.isInterface() || isTrusted;
        }
        return kind != Kind.REFERENCE
                || (narrower.isInterface() ? !narrower.isSealed() : ProxyTypes.canExtend(narrower));
    }
}
