package dev.yonder.objects.proxy;

import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.types.CollectionTypes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Operations;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The methods of a collection that its proxy does over a cursor, because each element would cost a round trip. */
@SuppressWarnings("unchecked") // Each method's signature is that of the JDK interface that declares it.
final class CollectionCalls {
    private static final Set<String> NAMES =
            Set.of("iterator", "listIterator", "toArray", "spliterator", "stream", "parallelStream", "forEach");

    private CollectionCalls() {}

    /** Whether {@link #handles} could be true, whatever the object turns out to be. */
    static boolean mayHandle(Operation operation) {
        return NAMES.contains(operation.name());
    }

    static boolean handles(Operation operation, Traits traits, View view) {
        Class<?> result = operation.result().raw();
        return switch (operation.name()) {
            case "iterator" ->
                result == Iterator.class
                        && traits.isCollection()
                        && MethodPlan.declares(Iterable.class, operation, view);
            case "listIterator" ->
                result == ListIterator.class
                        && traits.isCollection()
                        && MethodPlan.declares(List.class, operation, view);
            // The peer need not know the class of the caller's array.
            case "toArray" ->
                !operation.parameters().isEmpty()
                        && ((traits.isCollection() && MethodPlan.declares(Collection.class, operation, view))
                                || MethodPlan.declares(Stream.class, operation, view));
            case "spliterator", "stream", "parallelStream" ->
                traits.isOrdinary() && MethodPlan.declares(Collection.class, operation, view);
            case "forEach" ->
                traits.isOrdinary()
                        && (MethodPlan.declares(Iterable.class, operation, view)
                                || MethodPlan.declares(Map.class, operation, view));
            default -> false;
        };
    }

    static @Nullable Object invoke(Stub stub, Object proxy, Operation operation, @Nullable Object[] arguments) {
        return switch (operation.name()) {
            case "iterator" -> ReadAhead.of(stub.callee, operation.result().argumentOf(Iterator.class, 0));
            case "listIterator" ->
                new ReadAhead.OfList(
                        stub.callee,
                        arguments.length == 0 ? 0 : (Integer) Objects.requireNonNull(arguments[0]),
                        operation.result().argumentOf(Iterator.class, 0));
            case "toArray" -> toArray(stub, proxy, Objects.requireNonNull(arguments[0]));
            case "spliterator" -> spliterator(stub, (Collection<?>) proxy);
            case "stream" -> StreamSupport.stream(spliterator(stub, (Collection<?>) proxy), false);
            case "parallelStream" -> StreamSupport.stream(spliterator(stub, (Collection<?>) proxy), true);
            default -> forEach(proxy, Objects.requireNonNull(arguments[0]), operation);
        };
    }

    private static @Nullable Object forEach(Object proxy, Object action, Operation operation) {
        boolean isMap = operation.parameters().get(0).raw() == BiConsumer.class;
        Iterator<?> items = isMap ? ((Map<?, ?>) proxy).entrySet().iterator() : ((Iterable<?>) proxy).iterator();
        if (!isMap) {
            items.forEachRemaining((Consumer<Object>) action);
        } else if (items instanceof ReadAhead ahead) {
            ahead.forEachEntry((BiConsumer<@Nullable Object, @Nullable Object>) action);
        } else {
            items.forEachRemaining(CollectionTypes.onEntries((BiConsumer<@Nullable Object, @Nullable Object>) action));
        }
        if (items instanceof ReadAhead ahead) {
            ahead.verifyEnd();
        }
        return null;
    }

    private static Spliterator<?> spliterator(Stub stub, Collection<?> proxy) {
        Object characteristics = stub.callee.call(RemoteMethod.of(
                stub.target.type.name + ".spliterator",
                Operations.CHARACTERISTICS,
                Effect.READS,
                JavaType.of(int.class)));
        return Spliterators.spliterator(proxy, (Integer) Objects.requireNonNull(characteristics));
    }

    private static Object[] toArray(Stub stub, Object proxy, Object arrayOrGenerator) {
        Binding binding = Objects.requireNonNull(stub.binding);
        Object[] items = (Object[]) Objects.requireNonNull(stub.call(
                binding.plan(
                        Objects.requireNonNull(binding.view.find("toArray()")).method()),
                new Object[0]));
        Object[] array = arrayOrGenerator instanceof Object[] given
                ? given
                : ((IntFunction<Object[]>) arrayOrGenerator).apply(proxy instanceof Stream ? items.length : 0);
        if (array.length < items.length) {
            array = (Object[]) Array.newInstance(array.getClass().getComponentType(), items.length);
        } else if (array.length > items.length) {
            array[items.length] = null;
        }
        System.arraycopy(items, 0, array, 0, items.length);
        return array;
    }
}
