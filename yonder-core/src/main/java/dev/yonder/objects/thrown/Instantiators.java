package dev.yonder.objects.thrown;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways to instantiate an exception class. Most need one: run {@code Throwable(String)} alone, then set the fields.
 * Hidden fields need a public constructor of the class that declares them. Nothing says which parameter is which, so
 * every assignment that the types allow is a instantiator, and the getters tell afterwards whether it was the right one.
 */
final class Instantiators {
    private static final int MESSAGE = -1;
    private static final int CAUSE = -2;
    private static final int MAX_PER_CONSTRUCTOR = 720;

    private final ThrowableLayout layout;

    /** Runs {@code Throwable(String)} alone, which works for every class but sets none of its fields. */
    final Instantiator blank;

    /** The one that last worked comes first. */
    private volatile List<Instantiator> instantiators;

    /** A constructor, and for each parameter {@link #MESSAGE}, {@link #CAUSE} or the index of a field. */
    record Instantiator(Constructor<?> constructor, List<Integer> sources) {
        Throwable make(@Nullable String message, @Nullable Throwable cause, List<@Nullable Object> state)
                throws ReflectiveOperationException {
            @Nullable Object[] arguments = new Object[sources.size()];
            for (int i = 0; i < arguments.length; i++) {
                int source = sources.get(i);
                arguments[i] = source == MESSAGE ? message : source == CAUSE ? cause : state.get(source);
            }
            return (Throwable) Access.construct(constructor, arguments);
        }
    }

    Instantiators(ThrowableLayout layout) throws ReflectiveOperationException {
        this.layout = layout;
        this.blank = new Instantiator(runningOnly(Throwable.class.getConstructor(String.class)), List.of(MESSAGE));
        if (layout.constructed == Throwable.class) {
            instantiators = List.of(blank);
            return;
        }
        Constructor<?>[] constructors = publicConstructors(layout.constructed);
        Arrays.sort(constructors, Comparator.comparingInt(Constructor::getParameterCount));
        List<Instantiator> all = new ArrayList<>();
        for (Constructor<?> constructor : constructors) {
            Constructor<?> adapted = runningOnly(constructor);
            for (List<Integer> sources : assignments(constructor.getParameterTypes())) {
                all.add(new Instantiator(adapted, sources));
            }
        }
        instantiators = all;
    }

    /** Returns the instantiator for a peer that sent no state: the class's own constructor decides what its fields hold. */
    static @Nullable Instantiator fromMessageAlone(Class<?> type) {
        for (Constructor<?> constructor : Members.declaredConstructors(type)) {
            if (List.of(constructor.getParameterTypes()).equals(List.of(String.class)) && Access.open(constructor)) {
                return new Instantiator(constructor, List.of(MESSAGE));
            }
        }
        return null;
    }

    private static Constructor<?>[] publicConstructors(Class<?> type) {
        try {
            return type.getConstructors();
        } catch (NoClassDefFoundError oneNamesAMissingClass) {
            return new Constructor<?>[0];
        }
    }

    List<Instantiator> all() {
        return instantiators;
    }

    @SuppressWarnings("ReferenceEquality") // Instantiators are made once.
    void prefer(Instantiator instantiator) {
        if (instantiators.get(0) != instantiator) {
            List<Instantiator> reordered = new ArrayList<>(instantiators);
            reordered.removeIf(other -> other == instantiator);
            reordered.add(0, instantiator);
            instantiators = reordered;
        }
    }

    private List<List<Integer>> assignments(Class<?>[] parameters) {
        List<List<Integer>> partial = List.of(List.of());
        for (Class<?> parameter : parameters) {
            List<List<Integer>> longer = new ArrayList<>();
            for (List<Integer> start : partial) {
                for (int source = CAUSE; source < layout.properties.size(); source++) {
                    if (longer.size() < MAX_PER_CONSTRUCTOR && !start.contains(source) && fits(source, parameter)) {
                        List<Integer> sources = new ArrayList<>(start);
                        sources.add(source);
                        longer.add(sources);
                    }
                }
            }
            partial = longer;
        }
        return partial;
    }

    private boolean fits(int source, Class<?> parameter) {
        return switch (source) {
            case MESSAGE -> parameter == String.class;
            case CAUSE -> Throwable.class.isAssignableFrom(parameter);
            default ->
                layout.properties.get(source) instanceof ThrowableField.OfGetter property
                        && parameter.isAssignableFrom(property.getter().getReturnType());
        };
    }

    /** Returns a constructor of our class that runs only the given one, which is a superclass's. */
    private Constructor<?> runningOnly(Constructor<?> inherited) throws ReflectiveOperationException {
        if (inherited.getDeclaringClass() == layout.type && inherited.trySetAccessible()) {
            return inherited;
        }
        // By reflection, because javac's warning about this class of jdk.unsupported cannot be suppressed.
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), layout.type, inherited);
    }
}
