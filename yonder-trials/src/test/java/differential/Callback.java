package differential;

import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The body of a real lambda of any functional interface. */
@SuppressWarnings("unused") // The methods named call are found by their arity.
final class Callback {
    private static final int MOST_PARAMETERS = 2;
    private static final Map<Class<?>, MethodHandle> FACTORIES = new ConcurrentHashMap<>();

    private final Class<?> type;
    private final Object result;
    private final Consumer<String> notes;

    private Callback(Class<?> type, Object result, Consumer<String> notes) {
        this.type = type;
        this.result = result;
        this.notes = notes;
    }

    /** The method that a lambda of this type would be, or null if there can be none here. */
    static Method methodOf(Class<?> type) {
        List<Method> open = Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .filter(method -> !List.of("equals", "hashCode", "toString").contains(method.getName()))
                .toList();
        boolean fits = type.isInterface()
                && type != Iterable.class
                && type != Comparable.class
                && open.size() == 1
                && open.get(0).getParameterCount() <= MOST_PARAMETERS;
        return fits ? open.get(0) : null;
    }

    static Object lambda(Class<?> type, Object result, Consumer<String> notes) {
        try {
            return FACTORIES.computeIfAbsent(type, Callback::factory).invoke(new Callback(type, result, notes));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle factory(Class<?> type) {
        Method method = methodOf(type);
        MethodType signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            MethodHandle body = lookup.findVirtual(Callback.class, "call", signature.generic());
            MethodType factory = MethodType.methodType(type, Callback.class);
            return LambdaMetafactory.metafactory(lookup, method.getName(), factory, signature, body, signature)
                    .getTarget();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    Object call() {
        return answer();
    }

    Object call(Object one) {
        return answer(one);
    }

    Object call(Object one, Object other) {
        return type == Comparator.class ? Text.of(one).compareTo(Text.of(other)) : answer(one, other);
    }

    private Object answer(Object... arguments) {
        String text = Text.of(arguments);
        notes.accept(text);
        return result instanceof Boolean wanted ? (text.length() % 2 == 0) == wanted : result;
    }
}
