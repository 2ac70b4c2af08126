package dev.yonder.objects.proxy;

import dev.yonder.api.NotRunException;
import dev.yonder.api.PartialProxy;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.YonderException;
import dev.yonder.objects.blank.FieldHandler;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.OneWayCalls;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.call.SuspendedCall;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.subclass.InterfaceProxies;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.protocol.Operations;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is behind every proxy: it turns a method call into a call to the peer. */
public final class Stub implements FieldHandler {
    static final Object[] NO_ARGUMENTS = {};

    public final Import target;
    public final Callee callee;

    final ProxyFactory factory;

    /** Null behind a {@link DynamicObject}. */
    final @Nullable Binding binding;

    /** Null unless its void methods do not wait. */
    final @Nullable OneWayCalls oneWay;

    /** The key and value that came with a map's entry. */
    volatile ReadAhead.@Nullable Preview preview;

    private volatile @Nullable IndexedReads indexedReads;

    /** The next stub of the same object, which an untrusted peer has sent as another type, behind the same proxy. */
    private volatile @Nullable Stub sibling;

    /** Stands behind a proxy whose stub changes, as that of a root which reconnects does. */
    public interface Switch extends FieldHandler {
        /** The stub for a call that starts now, which this may wait for. */
        Stub stub();

        Object withTimeout(Duration limit);

        @Override
        default @Nullable Object read(Field field) {
            return stub().read(field);
        }

        @Override
        default void write(Field field, @Nullable Object value) {
            stub().write(field, value);
        }
    }

    Stub(ProxyFactory factory, Callee callee, @Nullable Binding binding, @Nullable OneWayCalls oneWay) {
        this.factory = factory;
        this.callee = callee;
        this.target = callee.target();
        this.binding = binding;
        this.oneWay = oneWay;
    }

    /** The stub of a proxy; null for any other object. */
    public static @Nullable Stub of(Object object) {
        InvocationHandler handler = handlerOf(object);
        return handler instanceof Stub stub ? stub : handler instanceof Switch changing ? changing.stub() : null;
    }

    public static @Nullable InvocationHandler handlerOf(Object object) {
        if (object instanceof DynamicObject dynamic) {
            return dynamic.stub;
        }
        return object instanceof Proxy && Proxy.isProxyClass(object.getClass())
                ? Proxy.getInvocationHandler(object)
                : SubclassProxy.handlerOf(object);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        MethodPlan plan = Objects.requireNonNull(binding).plan(method);
        @Nullable Object[] arguments = given == null ? NO_ARGUMENTS : given;
        try {
            return switch (plan.way()) {
                case REMOTE ->
                    !plan.isAsync() && MonitorCalls.applyTo(proxy, method)
                            ? MonitorCalls.await(
                                    proxy,
                                    callee.start(plan.method(), arguments),
                                    plan.operation().isInterruptible())
                            : call(plan, arguments);
                case EQUALS -> Identity.areEqual(this, proxy, arguments[0]);
                case HASH_CODE -> Identity.hashCodeOf(this);
                case TO_STRING -> Identity.text(this);
                case TRAVERSAL -> CollectionCalls.invoke(this, proxy, plan.operation(), arguments);
                case INDEXED -> readIndexed(plan, arguments);
                case ENTRY_KEY, ENTRY_VALUE -> entryPart(plan);
                case UNLISTED -> callUnlisted(plan, method, arguments);
                case MISSING -> missing(proxy, method, plan.operation(), arguments);
            };
        } catch (YonderException e) {
            throw CallFailures.asDeclared(
                    e, binding.narrow == null ? method : plan.operation().method());
        }
    }

    @Override
    public @Nullable Object read(Field field) {
        return Objects.requireNonNull(binding).callsOf(field).read(showing(field));
    }

    @Override
    public void write(Field field, @Nullable Object value) {
        Objects.requireNonNull(binding).callsOf(field).write(showing(field), value);
    }

    /** A proxy of this one's types whose calls go to {@code handler}, which may pass them on to other stubs. */
    public Object newProxy(Switch handler) {
        if (binding == null) {
            return SubclassProxy.of(RemoteObject.class).instantiate(handler, List.of());
        }
        // The next server's object may be of another class.
        Binding lasting = binding.narrow != null ? binding.narrow : binding;
        if (lasting != binding && !lasting.isOpaque()) {
            factory.hiddenTypes(target, lasting).requireUntested();
        }
        if (lasting.copiesFields()) {
            throw new RefusedException(
                    "a proxy of " + lasting.view.name() + " holds copies of final fields, which would"
                            + " be wrong after a restart; declare an interface for a root that reconnects");
        }
        return (lasting.isOpaque() ? binding : lasting).newProxy(this, handler);
    }

    /** Describes the object without failing. */
    public String describe() {
        return Identity.text(this);
    }

    /** Lets this stub's proxy use the members that {@code other} shows too. */
    synchronized void join(Import other, Supplier<Stub> itsStub) {
        Stub last = this;
        while (last.target != other && last.sibling != null) {
            last = last.sibling;
        }
        if (last.target != other) {
            last.sibling = itsStub.get();
        }
    }

    Object newProxy() {
        return binding == null ? new DynamicObject(this) : binding.newProxy(this, this);
    }

    @Nullable
    Object call(MethodPlan plan, @Nullable Object[] arguments) {
        RemoteMethod method = plan.method();
        if (method.isInterruptible() && Thread.currentThread().isInterrupted()) {
            throw new NotRunException(
                    method.label() + ": interrupted before the call; it never ran", new InterruptedException());
        }
        if (oneWay != null && method.result().raw() == void.class) {
            oneWay.add(method, arguments);
            return null;
        }
        if (plan.operation().continuation() != null) {
            return SuspendedCall.start(callee, plan.operation(), method, arguments);
        }
        return plan.isAsync() ? callee.start(method, arguments) : callee.call(method, arguments);
    }

    /** A deep copy of the object, in one request. */
    @Nullable
    Object snapshot() {
        List<JavaType> types = binding == null ? List.of() : binding.view.allTypes();
        JavaType type = types.isEmpty() ? JavaType.ANY : types.get(0);
        return callee.call(
                RemoteMethod.of("snapshot of " + target.type.name, Operations.SNAPSHOT, Effect.MAY_CHANGE, type)
                        .withResult(Copying.SNAPSHOT, binding == null));
    }

    /** The stub through which to use a field. An untrusted peer has chosen the class, and so the field's type. */
    private Stub showing(Field field) {
        Stub next = sibling;
        if (factory.types.options.trustsPeers()) {
            return this;
        }
        Binding wide = Objects.requireNonNull(binding);
        if ((wide.narrow != null ? wide.narrow : wide).view.typeThatIs(Members.owner(field)) != null) {
            return this;
        } else if (next != null) {
            return next.showing(field);
        }
        throw new RefusedException("the field " + field.getName() + " is not one of " + wide.view.name()
                + ", as which the object was sent; add .allow(" + Classes.literal(Members.owner(field))
                + ") or .trustPeers() to the builders of both ends");
    }

    private @Nullable Object callUnlisted(MethodPlan plan, Method method, @Nullable Object[] arguments) {
        @Nullable Object[] all = new Object[arguments.length + 2];
        all[0] = Members.owner(method).getName();
        all[1] = Operation.signature(method);
        System.arraycopy(arguments, 0, all, 2, arguments.length);
        return plan.isAsync() ? callee.start(plan.method(), all) : callee.call(plan.method(), all);
    }

    private @Nullable Object readIndexed(MethodPlan plan, @Nullable Object[] arguments) {
        JavaType list = Objects.requireNonNull(binding).view.typeThatIs(List.class);
        if (list == null || factory.types.kindOf(list.element().raw()) != Kind.BY_VALUE) {
            return call(plan, arguments);
        }
        IndexedReads reads = indexedReads;
        if (reads == null || !reads.belongsToThisThread()) {
            reads = new IndexedReads(callee);
            indexedReads = reads;
        }
        return arguments.length == 0
                ? (Object) reads.size(plan.method())
                : reads.get(plan.method(), (Integer) Objects.requireNonNull(arguments[0]));
    }

    private @Nullable Object entryPart(MethodPlan plan) {
        ReadAhead.Preview known = preview;
        if (known != null && plan.way() == MethodPlan.Way.ENTRY_KEY) {
            return known.key();
        }
        return known != null && known.isFresh(callee.pipeline().order) ? known.value() : call(plan, NO_ARGUMENTS);
    }

    /** A default method that the peer's version lacks does here what it would do there. */
    private @Nullable Object missing(Object proxy, Method method, Operation operation, @Nullable Object[] arguments)
            throws Throwable {
        Stub next = sibling;
        if (next != null) {
            return next.invoke(proxy, method, arguments);
        }
        Binding wide = Objects.requireNonNull(binding);
        if (method.getDeclaringClass() == PartialProxy.class) {
            throw factory.hiddenTypes(target, wide).partialProxy();
        }
        // The object's real class may well override a default method of a type that it was not sent as.
        Binding narrow = wide.narrow != null ? wide.narrow : wide;
        Operation declared = narrow.view.find(method);
        if (declared != null && declared.method().isDefault()) {
            Object receiver = narrow == wide ? proxy : narrow.newProxy(this, this);
            if (receiver instanceof Proxy || receiver.getClass().getSuperclass() == Object.class) {
                return InterfaceProxies.invokeDefault(receiver, declared.method(), arguments);
            }
        }
        Class<?> owner = Members.owner(operation.method());
        if (target.type.isUntyped && !owner.isInterface()) {
            throw new RefusedException(operation.label() + ": the Python " + target.type.name + " has no method "
                    + operation + "; to inherit it, have its class extend jvm.type(\"" + owner.getName() + "\")");
        }
        if (declared == null
                && !target.type.supertypes.contains(Members.owner(method).getName())) {
            Class<?> real = proxy.getClass().isSynthetic() ? proxy.getClass().getSuperclass() : proxy.getClass();
            throw new RefusedException(operation.label() + ": the object was sent as a " + target.type.name
                    + ", which has no such method. On its owner's builder, add "
                    + (real == Object.class ? "" : ".allow(" + Classes.literal(real) + ") or ") + ".trustPeers()");
        }
        throw new RefusedException(operation.label() + ": the peer's " + target.type.name + " has no method "
                + operation + "; it is another version, or was sent as a type that does not show this method, which"
                + " allow(...) or trustPeers() on its owner's builder would change");
    }
}
