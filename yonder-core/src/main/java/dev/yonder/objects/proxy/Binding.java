package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.CollectionTypes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How objects of one remote type are proxied where one type is declared: the proxy's types, and each method's plan. */
final class Binding {
    final View view;

    private final LocalTypes local;
    private final RemoteType remote;

    /** Null for an opaque handle. */
    private final @Nullable SubclassProxy proxyClass;

    /** The binding to the declared types alone, if this one is to the object's real types too. */
    final @Nullable Binding narrow;

    final int knownVersion;
    private final @Nullable Class<?> blankClass;
    /** Stands in for {@link #proxyClass} if the object is a callback that leaves some default methods as they are. */
    private volatile @Nullable SubclassProxy callbackClass;

    private final Map<Field, FieldCalls> fields = new ConcurrentHashMap<>();
    private final Map<Method, MethodPlan> plans = new ConcurrentHashMap<>();

    Binding(LocalTypes local, RemoteType remote, JavaType declared, boolean mustRelate) {
        this.local = local;
        this.remote = remote;
        if (declared.raw() != Object.class) {
            local.known.use(declared);
        }
        this.knownVersion = local.known.version();
        List<JavaType> types = ProxyTypes.choose(local, remote, declared);
        this.view = local.views.of(types);
        this.narrow = null;
        if (mustRelate) {
            requireRelated(declared);
        }
        this.proxyClass = types.isEmpty() ? null : RealTypes.proxyClass(types);
        this.blankClass = blankClassOf(proxyClass, remote);
        if (blankClass != null && local.forbidsProxyOf(blankClass)) {
            throw new RefusedException(blankClass.getName() + " is final or sealed, and a client's object could pose as"
                    + " one that its constructor would reject; if that does no harm, add .allow("
                    + Classes.literal(blankClass) + ") or .trustPeers() to the server's builder");
        }
    }

    private Binding(Binding narrow, View view) {
        this.local = narrow.local;
        this.remote = narrow.remote;
        this.knownVersion = narrow.knownVersion;
        this.view = view;
        this.narrow = narrow;
        this.proxyClass = RealTypes.proxyClass(view.allTypes());
        this.blankClass = blankClassOf(proxyClass, remote);
    }

    /** If the real class is a subclass, it may override a method that a blank instance would inherit from the JDK. */
    private static @Nullable Class<?> blankClassOf(@Nullable SubclassProxy proxyClass, RemoteType remote) {
        Class<?> type = proxyClass == null ? null : proxyClass.blankClass();
        return type != null && (!Classes.isExtensible(type) || remote.isExactly(type)) ? type : null;
    }

    /** Returns a binding whose proxies are also of the object's real types, as far as they can be. */
    Binding withRealTypes(JavaType declared, boolean isRoot) {
        View wider = new RealTypes(local, remote, declared, view).choose(isRoot);
        Binding real = wider == view ? this : new Binding(this, wider);
        // All methods of a service run in its own process.
        if (!isRoot && real.proxyClass != null && !remote.traits.inherited().isEmpty()) {
            real.callbackClass = real.proxyClass.inheriting(remote.traits::inherits);
        }
        return real;
    }

    /** The class of an object's first proxy, if that is a class of the program and not a generated one. */
    @Nullable
    Class<?> blankClass() {
        return blankClass;
    }

    Object newBlank(InvocationHandler handler) {
        return Objects.requireNonNull(proxyClass).instantiateBlank(handler);
    }

    /** A proxy of {@code stub}'s object whose calls go to {@code handler}. */
    Object newProxy(Stub stub, InvocationHandler handler) {
        // Any other handler changes how calls are made, and so has to see them all.
        SubclassProxy callback = handler == stub && stub.oneWay == null ? callbackClass : null;
        SubclassProxy made = callback != null ? callback : Objects.requireNonNull(proxyClass);
        // Only a subclass can make two proxies equal whose class compares by identity.
        if (blankClass != null && remote.traits.equalsOwner() != null) {
            return newBlank(handler);
        }
        List<@Nullable Object> carried = new ArrayList<>();
        for (Field field : made.carried()) {
            carried.add(callsOf(field).read(stub));
        }
        return made.instantiate(handler, carried);
    }

    /** Whether it has no type to show, so that its objects are only handles. */
    boolean isOpaque() {
        return proxyClass == null;
    }

    /** Whether its proxies hold copies of their object's final fields. */
    boolean copiesFields() {
        return proxyClass != null && !proxyClass.carried().isEmpty();
    }

    MethodPlan plan(Method method) {
        MethodPlan plan = plans.get(method);
        if (plan == null) {
            if (CollectionTypes.returnsKeySetView(method)) {
                throw new RefusedException("ConcurrentHashMap.keySet: no proxy can be a KeySetView; call it as"
                        + " ((Map<K, V>) map).keySet(), which gives a Set");
            }
            Operation operation = Modifier.isPublic(method.getModifiers()) ? view.find(method) : null;
            plan = operation == null ? MethodPlan.ofUnlisted(method, view) : MethodPlan.of(operation, remote, view);
            plan = plan.refusingEarly(local);
            plans.put(method, plan);
        }
        return plan;
    }

    FieldCalls callsOf(Field field) {
        FieldCalls calls = fields.get(field);
        if (calls == null) {
            calls = new FieldCalls(field, view);
            fields.put(field, calls);
        }
        return calls;
    }

    /** Names need not agree, so that a client may bring an interface of its own; but something has to. */
    private void requireRelated(JavaType declared) {
        if (declared.raw() == Object.class
                || remote.supertypes.contains(declared.raw().getName())) {
            return;
        }
        if (remote.shown.isEmpty() && !remote.isUntyped) {
            throw new RefusedException("the peer sent an opaque handle where " + declared + " is declared, because it"
                    + " declares Object there; have it serve a generic type, or allow("
                    + declared.raw().getSimpleName() + ".class)");
        }
        for (Operation operation : view.operations()) {
            if ((remote.isUntyped || declared.raw().isAssignableFrom(Members.owner(operation.method())))
                    && !MethodPlan.isOfObject(operation)
                    && remote.indexOf(operation, view) != RemoteType.MISSING) {
                return;
            }
        }
        boolean inheritsAll =
                view.operations().stream().allMatch(operation -> remote.indexOf(operation, view) != RemoteType.MISSING);
        if (!inheritsAll || view.operations().stream().allMatch(MethodPlan::isOfObject)) {
            throw new RefusedException("the peer's object is a " + remote.name + ", which is not a " + declared);
        }
    }
}
