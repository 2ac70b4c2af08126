package dev.yonder.objects;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.objects.subclass.InterfaceProxies;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is behind every proxy: it turns a method call into a call to the peer. */
final class Stub implements InvocationHandler {
    private static final Object[] NO_ARGUMENTS = {};

    final Import target;

    /** Null behind a {@link DynamicObject}. */
    final @Nullable Binding binding;

    final @Nullable Duration timeout;

    /** Set, before the proxy is made, if its void methods do not wait. */
    @Nullable
    OneWayCalls oneWay;

    /** The key and value that came with a map's entry. */
    volatile ReadAhead.@Nullable Preview preview;

    Stub(Import target, @Nullable Binding binding, @Nullable Duration timeout) {
        this.target = target;
        this.binding = binding;
        this.timeout = timeout;
    }

    /** The stub of a proxy; null for any other object. */
    static @Nullable Stub of(Object object) {
        return handlerOf(object) instanceof Stub stub ? stub : null;
    }

    /** A root that reconnects counts as its proxy on the latest connection. */
    static @Nullable InvocationHandler handlerOf(Object object) {
        InvocationHandler handler = ownHandlerOf(object);
        return handler instanceof LastingRoot root ? root.stub() : handler;
    }

    static @Nullable InvocationHandler ownHandlerOf(Object object) {
        if (object instanceof DynamicObject dynamic) {
            return dynamic.stub;
        }
        return object instanceof Proxy && Proxy.isProxyClass(object.getClass())
                ? Proxy.getInvocationHandler(object)
                : SubclassProxy.handlerOf(object);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        Plan plan = Objects.requireNonNull(binding).plan(method);
        @Nullable Object[] arguments = given == null ? NO_ARGUMENTS : given;
        try {
            return switch (plan.way()) {
                case REMOTE, ARRAY_RANGE, BUFFER_RANGE -> call(plan, arguments);
                case EQUALS -> Identity.areEqual(this, proxy, arguments[0]);
                case HASH_CODE -> Identity.hashCodeOf(this);
                case TO_STRING -> Identity.text(this);
                case TRAVERSAL -> CollectionCalls.invoke(this, proxy, plan, arguments);
                case ENTRY_KEY, ENTRY_VALUE -> entryPart(plan);
                case MISSING -> missing(proxy, method, plan.operation(), arguments);
            };
        } catch (YonderException e) {
            throw Exceptions.asDeclared(e, method);
        }
    }

    RemoteCall newCall(String label) {
        return new RemoteCall(target, label).timeout(timeout);
    }

    Deadline deadline() {
        return Deadline.forCall(timeout != null ? timeout : target.session.endpoint.options.callTimeout());
    }

    /** Starts a call that may change anything, so that nothing read ahead is trusted after it. */
    RemoteCall newLoudCall(String label) {
        ReadAhead.settleAll();
        target.session.noteActivity();
        return newCall(label);
    }

    @Nullable
    Object call(Plan plan, @Nullable Object[] arguments) {
        Operation operation = plan.operation();
        if (operation.declaresInterrupt() && Thread.currentThread().isInterrupted()) {
            throw new NotRunException(
                    operation.label() + ": interrupted before the call; it never ran", new InterruptedException());
        }
        if (oneWay != null && operation.result().raw() == void.class) {
            oneWay.add(plan, arguments);
            return null;
        }
        RemoteCall call = plan.isQuiet() ? newCall(operation.label()) : newLoudCall(operation.label());
        addArguments(
                call.resultCopying(operation.isResultByValue() ? Copying.BY_VALUE : Copying.NONE), plan, arguments);
        if (operation.returnsFuture()) {
            JavaType result = operation.result().outcome();
            return call.start(plan.index(), result, new RemoteFuture(null, result));
        }
        try {
            return call.interruptible(operation.declaresInterrupt()).call(plan.index(), operation.result());
        } finally {
            if (plan.writesCollection()) {
                target.session.collectionWrites.incrementAndGet();
            }
        }
    }

    /** A deep copy of the object, in one request. */
    @Nullable
    Object snapshot() {
        List<JavaType> types = binding == null ? List.of() : binding.view.allTypes();
        return newLoudCall("snapshot of " + target.type.name)
                .dynamic(binding == null)
                .resultCopying(Copying.SNAPSHOT)
                .call(Requests.SNAPSHOT, types.isEmpty() ? JavaType.ANY : types.get(0));
    }

    private static void addArguments(RemoteCall call, Plan plan, @Nullable Object[] arguments) {
        Operation operation = plan.operation();
        for (int i = 0; i < arguments.length; i++) {
            if (plan.way() == Plan.Way.REMOTE && !operation.isByValue(i)) {
                // This spares a call with only numbers its boxer.
                call.argument(arguments[i], operation.parameters().get(i));
            } else {
                int position = i;
                call.argument(boxer -> Arguments.box(boxer, plan, arguments, position));
            }
        }
    }

    private @Nullable Object entryPart(Plan plan) {
        ReadAhead.Preview known = preview;
        if (known != null && plan.way() == Plan.Way.ENTRY_KEY) {
            return known.key();
        }
        return known != null && known.isFresh(target.session) ? known.value() : call(plan, NO_ARGUMENTS);
    }

    /** A default method that the peer's version lacks does here what it would do there. */
    private @Nullable Object missing(Object proxy, Method method, Operation operation, @Nullable Object[] arguments)
            throws Throwable {
        if (method.isDefault() && (proxy instanceof Proxy || proxy.getClass().getSuperclass() == Object.class)) {
            return InterfaceProxies.invokeDefault(proxy, method, arguments);
        }
        throw new RefusedException(operation.label() + ": the peer's " + target.type.name + " has no method "
                + operation + "; it is another version, or was sent as a type that does not show this method");
    }
}
