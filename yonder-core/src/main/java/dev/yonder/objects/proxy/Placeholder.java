package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.blank.FieldHandler;
import dev.yonder.objects.immutable.ValueClass;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stands for the result of a call in a {@link CallChain}. Once that has arrived, it passes calls on to it. */
final class Placeholder implements FieldHandler {
    private final CallChain chain;

    /** Null if there is no object to stand for: the result is nothing, or a value that is waited for. */
    private final @Nullable View view;

    private volatile boolean known;
    private @Nullable Object value;

    /** Whether the chain's code hands it on without looking at it. */
    boolean mayBeNull;

    private Placeholder(CallChain chain, @Nullable View view) {
        this.chain = chain;
        this.view = view;
    }

    /** An object of {@code proxy}'s types whose calls join {@code chain}. */
    static Object standingFor(CallChain chain, Object proxy, Stub stub) {
        if (stub.binding == null) {
            throw new IllegalArgumentException("A chain starts from a typed proxy; see RemoteObject.as");
        }
        Placeholder placeholder = new Placeholder(chain, stub.binding.view);
        placeholder.arrive(proxy);
        return stub.binding.newProxy(stub, placeholder);
    }

    static @Nullable Placeholder of(@Nullable Object object) {
        return object != null && Stub.handlerOf(object) instanceof Placeholder placeholder ? placeholder : null;
    }

    /** The object that {@code object} stands for, for which this may have to wait; any other object as it is. */
    static @Nullable Object unwrap(@Nullable Object object) {
        Placeholder placeholder = of(object);
        return placeholder == null ? object : placeholder.value();
    }

    /** Whether an argument cannot change between being noted and being sent. */
    static boolean isSteady(CallChain chain, @Nullable Object argument) {
        if (argument == null || Stub.of(argument) != null || argument.getClass().isHidden()) {
            return true;
        }
        Placeholder placeholder = of(argument);
        if (placeholder != null) {
            return placeholder.chain == chain && (!placeholder.known || isSteady(chain, placeholder.value));
        }
        return switch (chain.types.kindOf(argument.getClass())) {
            case SCALAR, ENUM, CLASS -> true;
            case JDK_VALUE -> !(argument instanceof Date);
            case RECORD -> {
                Layout layout = Layout.of(argument.getClass());
                yield IntStream.range(0, layout.names().size())
                        .mapToObj(i -> layout.get(argument, i))
                        .allMatch(part -> of(part) == null && isSteady(chain, part));
            }
            default -> false;
        };
    }

    static RefusedException neverArrived() {
        return new RefusedException("this result of a chain never arrived, because the chain failed before it");
    }

    boolean isKnown() {
        return known;
    }

    @Nullable
    Object value() {
        if (!known) {
            chain.send();
        }
        if (!known) {
            throw neverArrived();
        }
        return value;
    }

    void arrive(@Nullable Object result) {
        value = result;
        known = true;
    }

    /** Whether code was given an object where the real result is null, and may have tested for that. */
    boolean isMisleading() {
        return view != null && value == null && !mayBeNull;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? Stub.NO_ARGUMENTS : given;
        Operation operation = view == null ? null : view.find(method);
        if (operation == null || !canJoin(operation) || !chain.accepts(this, arguments)) {
            return forward(method, arguments);
        }
        JavaType type = operation.result();
        boolean isReference = !operation.isResultByValue() && canStandFor(type.raw());
        Placeholder result = new Placeholder(chain, isReference ? chain.types.views.of(List.of(type.strict())) : null);
        chain.note(this, method, operation, arguments, result);
        if (isReference) {
            return SubclassProxy.of(type.raw()).instantiate(result, List.of());
        }
        return type.raw() == void.class ? null : result.value();
    }

    @Override
    public @Nullable Object read(Field field) throws ReflectiveOperationException {
        Access.open(field);
        return Access.get(field, holderOf(field));
    }

    @Override
    public void write(Field field, @Nullable Object content) throws ReflectiveOperationException {
        Access.open(field);
        Access.set(field, holderOf(field), unwrap(content));
    }

    /** The calls that were noted may change the field, or depend on it, so they go first. */
    private Object holderOf(Field field) {
        chain.send();
        return Objects.requireNonNull(
                value(), () -> "Cannot use the field " + field.getName() + " because the call before it returned null");
    }

    /** Makes a call on the real result, outside the chain. */
    @Nullable
    Object forward(Method method, @Nullable Object[] arguments) throws Throwable {
        Object receiver = value();
        if (receiver == null) {
            throw new NullPointerException(
                    "Cannot invoke " + method.getName() + " because the call before it returned null");
        }
        Access.open(method);
        try {
            return Access.invoke(
                    method,
                    receiver,
                    Arrays.stream(arguments).map(Placeholder::unwrap).toArray());
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** The others have ways of their own through a proxy. */
    private static boolean canJoin(Operation operation) {
        return !MethodPlan.isOfObject(operation) && !operation.returnsFuture() && !CollectionCalls.mayHandle(operation);
    }

    private boolean canStandFor(Class<?> type) {
        if (type.isPrimitive()
                || type == Object.class
                || !Classes.isExtensible(type)
                || chain.types.kindOf(type) != Kind.REFERENCE
                || ValueClass.of(type) != null
                // A placeholder has only the declared type, so it would fail such a test.
                || chain.types.program.testsBelow(type)) {
            return false;
        }
        try {
            // Of the JDK's types, the collections are the only ones that are worth a step and not often values.
            return Classes.isJdk(type)
                    ? type.isInterface()
                            && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                    : SubclassProxy.of(type).carried().isEmpty();
        } catch (RefusedException unfit) {
            return false;
        }
    }
}
