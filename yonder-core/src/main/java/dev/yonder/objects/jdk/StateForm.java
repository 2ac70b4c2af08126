package dev.yonder.objects.jdk;

import dev.yonder.objects.changes.Patch;
import dev.yonder.objects.types.JavaType;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the state of one of the JDK's objects is read into a flat array, and written from one, through its public
 * methods. {@link StateForms} finds it.
 */
public final class StateForm {
    /** In a state of objects, the element for a key that has no value. */
    public static final Object ABSENT = new Object();

    private final Class<?> type;
    private final Class<?> component;
    private final Function<Object, Object> creator;
    private final Function<Object, Object> reader;
    private final Writer<Object, Object> writer;
    private final @Nullable Trait trait;

    interface Writer<T, S> {
        /** Returns false if another thread has changed the object from {@code before}. */
        boolean write(T object, S before, S after);
    }

    interface Setter<T, S> {
        void set(T object, S state);
    }

    private enum Trait {
        REARRANGES,
        HOLDS_VALUES
    }

    private StateForm(
            Class<?> type,
            Class<?> component,
            Function<Object, Object> creator,
            Function<Object, Object> reader,
            Writer<Object, Object> writer,
            @Nullable Trait trait) {
        this.type = type;
        this.component = component;
        this.creator = creator;
        this.reader = reader;
        this.writer = writer;
        this.trait = trait;
    }

    static <T, S> StateForm of(
            Class<T> type, Class<S> state, Function<S, T> creator, Function<T, S> reader, Writer<T, S> writer) {
        return new StateForm(
                type,
                state.getComponentType(),
                given -> creator.apply(state.cast(given)),
                object -> reader.apply(type.cast(object)),
                (object, before, after) -> writer.write(type.cast(object), state.cast(before), state.cast(after)),
                null);
    }

    /** The form of a class that is not thread-safe, and whose whole state is set at once. */
    static <T, S> StateForm of(
            Class<T> type, Class<S> state, Supplier<T> blank, Function<T, S> reader, Setter<T, S> setter) {
        return of(
                type,
                state,
                (S given) -> {
                    T object = blank.get();
                    setter.set(object, given);
                    return object;
                },
                reader,
                (T object, S before, S after) -> {
                    setter.set(object, after);
                    return true;
                });
    }

    /** The form of an object that cannot change, of which the header has said everything. */
    static <T> StateForm fixed(Class<T> type, Supplier<T> creator) {
        return of(type, Void[].class, creator, object -> new Void[0], (object, state) -> {});
    }

    /** For a class that may read as another state than it was given. */
    StateForm rearranging() {
        return new StateForm(type, component, creator, reader, writer, Trait.REARRANGES);
    }

    /** For one that does so too, and whose states hold values that each reading makes anew. */
    StateForm ofValues() {
        return new StateForm(type, component, creator, reader, writer, Trait.HOLDS_VALUES);
    }

    public Class<?> type() {
        return type;
    }

    /** Whether its objects cannot change. */
    public boolean isFixed() {
        return component == Void.class;
    }

    /** The component type of its states. */
    public Class<?> component() {
        return component;
    }

    /** The type of the object at each index of a state, if the object itself is declared as {@code declared}. */
    public IntFunction<JavaType> elements(JavaType declared) {
        int parameters = type.getTypeParameters().length;
        JavaType element = parameters == 0 ? JavaType.OBJECT : declared.as(type).argumentOf(type, parameters - 1);
        return index -> index == 0 && type == PriorityQueue.class ? JavaType.of(Comparator.class, element) : element;
    }

    public Object create(Object state) {
        return creator.apply(state);
    }

    /** Returns a new array. If another thread is changing the object, that may be inconsistent, or this may throw. */
    public Object read(Object object) {
        return reader.apply(object);
    }

    /** What an object that was just given {@code state} reads as. */
    public Object readBack(Object object, Object state) {
        return trait == null ? state : read(object);
    }

    /** Whether two readings show that nothing has changed. */
    public boolean areSame(Object one, Object other) {
        return trait == Trait.HOLDS_VALUES ? Objects.deepEquals(one, other) : Patch.areSame(one, other);
    }

    /** Whether an element of a state may be {@link #ABSENT}. */
    public boolean hasGaps() {
        return type == EnumMap.class;
    }

    /** Takes the object from one state to another. Returns false if another thread was seen to change it first. */
    public boolean write(Object object, Object before, Object after) {
        return writer.write(object, before, after);
    }
}
