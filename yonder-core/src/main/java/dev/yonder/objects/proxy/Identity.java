package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.blank.Blanks;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.jdk.CheckedClasses;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A proxy's {@code equals}, {@code hashCode} and {@code toString}, which are local unless its class overrides them. */
final class Identity {
    private static final List<Class<?>> CONTRACTS = List.of(List.class, Set.class, Map.class, Map.Entry.class);
    private static final JavaType BOOLEAN = JavaType.of(boolean.class);
    private static final JavaType INT = JavaType.of(int.class);

    private Identity() {}

    /** A list of listeners compares one client's with all the others, so the argument is not sent lightly. */
    static boolean areEqual(Stub stub, Object proxy, @Nullable Object other) {
        if (other == null) {
            return false;
        }
        Import target = stub.target;
        String owner = target.type.traits.equalsOwner();
        Stub otherStub = other == proxy ? stub : Stub.of(other);
        if (otherStub != null && otherStub.target.table == target.table) {
            return (other == proxy || target.isSameObject(otherStub.target))
                    ? equalsItself(stub, other)
                    : owner != null && ask(stub, boxer -> boxer.box(other, JavaType.ANY));
        }
        if (owner == null) {
            return false;
        }
        for (Class<?> contract : CONTRACTS) {
            if (target.type.supertypes.contains(contract.getName()) && contract.isInstance(other)) {
                JavaType own = stub.binding == null ? null : stub.binding.view.typeThatIs(contract);
                return ask(
                        stub,
                        boxer -> (boxer.kindOf(other) == Kind.REFERENCE ? boxer.showing(Boxer.Reach.READING) : boxer)
                                .box(other, own != null ? own.as(contract) : JavaType.of(contract)));
            }
        }
        // The peer names the owner, and must not get to see everything by naming what all have in common.
        boolean isTrusted = stub.factory.types.options.trustsPeers();
        if (!isTrusted
                && Classes.supertypes(other.getClass()).stream()
                        .noneMatch(type -> type.isInterface()
                                ? definesEquals(type) && target.type.supertypes.contains(type.getName())
                                : type != Record.class && type.getName().equals(owner))) {
            return false;
        }
        boolean peerCanCompare = isTrusted && (target.type.traits.hasAgent() || !Blanks.isInstalled());
        if (otherStub == null && !peerCanCompare && sharesEquals(proxy, other, owner)) {
            return other.equals(proxy);
        }
        return ask(stub, boxer -> {
            if (isTrusted) {
                return boxer.box(other, JavaType.ANY);
            }
            if (otherStub != null || boxer.kindOf(other) == Kind.REFERENCE) {
                throw new RefusedException("comparing would hand the peer a reference to a local "
                        + other.getClass().getName() + "; compare it with Yonder.snapshot(proxy)");
            }
            return boxer.showing(Boxer.Reach.NO_REFERENCES).box(other, JavaType.ANY);
        });
    }

    static int hashCodeOf(Stub stub) {
        Import target = stub.target;
        if (!target.type.traits.hasHashCode()) {
            return 31 * System.identityHashCode(target.table) + Long.hashCode(target.identity);
        }
        return (Integer) Objects.requireNonNull(
                stub.callee.call(RemoteMethod.of(target.type.name + ".hashCode", "hashCode", Effect.READS, INT)));
    }

    /** Never throws, since debuggers and log statements call it. */
    static String text(Stub stub) {
        Import target = stub.target;
        String local = target.type.name + "#" + target.identity + " at "
                + stub.callee.pipeline().sender.peer();
        if (!target.type.traits.hasToString()) {
            return local;
        }
        try {
            return String.valueOf(
                    stub.callee.call(RemoteMethod.of("toString", "toString", Effect.READS, JavaType.of(String.class))));
        } catch (RuntimeException e) {
            return local + " (" + e + ")";
        }
    }

    /**
     * An {@code equals} that is not the JDK's may throw, or deny even this, as one that compares NaN does. An untrusted
     * client is not asked, since it could then keep its listener from being removed.
     */
    private static boolean equalsItself(Stub stub, Object same) {
        String owner = stub.target.type.traits.equalsOwner();
        if (owner == null
                || owner.startsWith("java.")
                || stub.target.type.isUntyped
                || !stub.factory.types.options.trustsPeers()) {
            return true;
        }
        try {
            return ask(stub, boxer -> boxer.box(same, JavaType.ANY));
        } catch (YonderException unreachable) {
            // A list must still find the listener of a client that has gone, to remove it.
            return true;
        }
    }

    /** An interface repeats {@code equals} to say that instances of different classes can be equal. */
    private static boolean definesEquals(Class<?> type) {
        return !Classes.isJdk(type)
                && Members.publicMethods(type).stream()
                        .anyMatch(method -> method.getName().equals("equals") && method.getParameterCount() == 1);
    }

    /** If both have one {@code equals}, which was audited with the proxy's class, the local object can be asked instead. */
    private static boolean sharesEquals(Object proxy, Object other, String owner) {
        Class<?> own = Traits.owner(other.getClass(), "equals", Object.class);
        return own.getName().equals(owner)
                && own != Object.class
                && !CheckedClasses.contains(own)
                && own.isInstance(proxy);
    }

    private static boolean ask(Stub stub, Function<Boxer, @Nullable Object> other) {
        RemoteType type = stub.target.type;
        RemoteMethod equals = RemoteMethod.of(type.name + ".equals", type.equalsMethod(), Effect.READS, BOOLEAN)
                .withArguments((boxer, arguments, i) -> other.apply(boxer), List.of());
        return Boolean.TRUE.equals(stub.callee.call(equals, other));
    }
}
