package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.subclass.CopiedField;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How objects of one remote type are proxied where one type is declared: the proxy's types, and each method's plan. */
final class Binding {
    private static final long BYTES_PER_METHOD = 512;

    final View view;

    private final RemoteType remote;

    /** Null for an opaque handle. */
    private final @Nullable SubclassProxy shell;

    private final int knownVersion;
    private final Map<Method, Plan> plans = new ConcurrentHashMap<>();

    private Binding(Endpoint endpoint, RemoteType remote, JavaType declared, boolean mustRelate) {
        this.remote = remote;
        if (declared.raw() != Object.class) {
            endpoint.known.use(declared);
        }
        this.knownVersion = endpoint.known.version();
        List<JavaType> types = ProxyTypes.choose(endpoint, remote, declared);
        this.view = endpoint.views.of(types);
        List<Class<?>> classes = new ArrayList<>();
        types.forEach(type -> classes.add(type.raw()));
        Class<?> base = !classes.isEmpty() && !classes.get(0).isInterface() ? classes.remove(0) : Object.class;
        if (mustRelate) {
            requireRelated(declared);
        }
        this.shell = types.isEmpty() ? null : SubclassProxy.of(base, classes);
    }

    /** Returns the proxy of {@code target} under that type, which is the same one for as long as it lives. */
    static Object proxy(Import target, JavaType declared) {
        RemoteType remote = target.type;
        if (declared.raw() == RemoteObject.class) {
            return DynamicObject.of(target);
        }
        if (declared.isLoose()) {
            return proxy(
                    target, remote.supertypes.contains(declared.raw().getName()) ? declared.strict() : JavaType.OBJECT);
        }
        Endpoint endpoint = target.session.endpoint;
        Binding binding = remote.bindings.get(declared);
        if (binding == null || (declared.raw() == Object.class && binding.knownVersion != endpoint.known.version())) {
            binding = new Binding(endpoint, remote, declared, true);
            target.session.catalog.chargeForView(
                    BYTES_PER_METHOD * binding.view.operations().size());
            remote.bindings.put(declared, binding);
        }
        return binding.proxyOf(target);
    }

    /** The same, even if the object shows little or nothing of that type. What it does not show is refused. */
    static Object proxyOfAny(Import target, JavaType declared) {
        // A peer may name any exception class, whose signatures must not become known this way.
        if (Throwable.class.isAssignableFrom(declared.raw())) {
            throw new RefusedException("the peer sent a reference where the exception " + declared + " is declared");
        }
        return new Binding(target.session.endpoint, target.type, declared.strict(), false).proxyOf(target);
    }

    private Object proxyOf(Import target) {
        if (shell == null) {
            return DynamicObject.of(target);
        }
        Object proxy = target.face(view);
        return proxy != null ? proxy : target.keep(view, newProxy(new Stub(target, this, null)));
    }

    Object newProxy(Stub stub) {
        return newProxy(stub, stub);
    }

    /** A proxy of {@code stub}'s object whose calls go to {@code handler}. */
    Object newProxy(Stub stub, InvocationHandler handler) {
        SubclassProxy made = Objects.requireNonNull(shell);
        List<@Nullable Object> carried = new ArrayList<>();
        for (CopiedField field : made.carried()) {
            carried.add(fetch(stub, field));
        }
        return made.instantiate(handler, carried);
    }

    /** Whether its proxies hold copies of their object's final fields. */
    boolean carriesFields() {
        return shell != null && !shell.carried().isEmpty();
    }

    Plan plan(Method method) {
        Plan plan = plans.get(method);
        if (plan == null) {
            Operation operation = view.find(method);
            if (operation == null) {
                throw new RefusedException(method + " is not a member of " + view.name());
            }
            plan = Plan.of(operation, remote, view);
            plans.put(method, plan);
        }
        return plan;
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
                    && !Plan.isOfObject(operation)
                    && remote.indexOf(operation, view) != RemoteType.MISSING) {
                return;
            }
        }
        boolean inheritsAll =
                view.operations().stream().allMatch(operation -> remote.indexOf(operation, view) != RemoteType.MISSING);
        if (!inheritsAll || view.operations().stream().allMatch(Plan::isOfObject)) {
            throw new RefusedException("the peer's object is a " + remote.name + ", which is not a " + declared);
        }
    }

    private @Nullable Object fetch(Stub stub, CopiedField carried) {
        Method getter = carried.getter();
        String name = carried.field().getName();
        String label = Members.owner(carried.field()).getSimpleName() + "." + name;
        if (getter == null) {
            View.PublicField field = view.fields().get(name);
            JavaType type = field != null ? field.type() : JavaType.of(Members.typeOf(carried.field()));
            return stub.newCall(label).argument(name, JavaType.OBJECT).call(Requests.GET, type);
        }
        if (remote.traits.overriddenGetters().contains(getter.getName())) {
            throw new RefusedException("a proxy needs the field " + label + ", but the object's own class overrides "
                    + getter.getName() + "(); declare an interface, send it @ByValue, or use the dynamic API");
        }
        return stub.call(plan(getter), new Object[0]);
    }
}
