package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Turns the Java values of one message into wire values: things without a lifecycle are copied, the others exported.
 * If the message is not sent after all, {@link #undo} must follow.
 */
final class Boxer {
    final Session session;
    final Slots slots;

    Copying copying = Copying.NONE;

    /** Whether windows on collections are exported for reading only. */
    boolean readOnly;

    /** Whether anything that is not a value is refused. */
    boolean valuesOnly;

    /** Whether the message may wait before it is encoded, and so cannot borrow the caller's arrays. */
    boolean copiesArrays;

    /** Whether references show no members, because the peer could not have asked for them. */
    boolean opaque;

    /** Roughly the bytes boxed so far. */
    long weight;

    /** Exports to undo, and imports that must not be released before the message is on its way. */
    private @Nullable List<Object> references;

    private int depth;

    Boxer(Session session, Slots slots) {
        this.session = session;
        this.slots = slots;
    }

    /** Whether it is a small value that needs no boxer. */
    static boolean isOwnWireValue(@Nullable Object value) {
        return value instanceof Integer || value instanceof Double || value instanceof Boolean;
    }

    /** @throws RefusedException if the value cannot cross */
    @Nullable
    Object box(@Nullable Object value, JavaType declared) {
        weight += Long.BYTES;
        if (value == null || isOwnWireValue(value)) {
            return value;
        }
        if (value instanceof String text) {
            weight += text.length();
            return text;
        }
        if (++depth > session.link.settings().dialect().maxDepth()) {
            throw new RefusedException(
                    "it is nested deeper than maxDepth (" + (depth - 1) + "); raise it on both peers");
        }
        try {
            boolean fits = declared.raw().isPrimitive() || declared.raw().isInstance(value);
            return boxObject(value, fits ? declared : JavaType.OBJECT);
        } finally {
            depth--;
        }
    }

    /** Like {@link #box}, under another rule of copying. */
    @Nullable
    Object box(@Nullable Object value, JavaType declared, Copying how) {
        Copying outer = copying;
        copying = how;
        try {
            return box(value, declared);
        } finally {
            copying = outer;
        }
    }

    /** Like {@link #box}, but sends a copy where that would send a reference. */
    @Nullable
    Object copy(@Nullable Object value, JavaType declared, Copying how) {
        Copying outer = copying;
        copying = how;
        try {
            boolean hasLifecycle = value != null
                    && Stub.of(value) == null
                    && session.endpoint.kindOf(value.getClass()) == Kind.REFERENCE
                    && backendArray(value) == null;
            return hasLifecycle ? Copies.box(this, Objects.requireNonNull(value), declared) : box(value, declared);
        } finally {
            copying = outer;
        }
    }

    List<@Nullable Object> boxAll(Collection<?> values, JavaType declared) {
        List<@Nullable Object> nodes = new ArrayList<>(values.size());
        for (Object value : values) {
            nodes.add(box(value, declared));
        }
        return nodes;
    }

    /** Keys and values in turn. */
    List<@Nullable Object> boxEntries(Map<?, ?> map, JavaType declared) {
        JavaType key = declared.key();
        JavaType value = declared.value();
        List<@Nullable Object> nodes = new ArrayList<>(2 * map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            nodes.add(box(entry.getKey(), key));
            nodes.add(box(entry.getValue(), value));
        }
        return nodes;
    }

    /** Sends {@code object} as a reference, whatever its kind. */
    Tagged export(Object object, JavaType declared) {
        return opaque ? export(object, new Object(), JavaType.OBJECT) : export(object, object, declared);
    }

    /** Sends a reference to {@code object} of which the peer can use only what {@code agent} shows. */
    Tagged export(Object object, Object agent, JavaType declared) {
        if (valuesOnly) {
            throw new RefusedException("a " + object.getClass().getName() + " is not a value");
        }
        Exposure exposure = exposureOf(agent, declared);
        Long type = session.catalog.idOf(exposure);
        Export export = session.exports.add(object, agent, exposure);
        remember(export);
        return export.identity == export.id
                ? Tags.of(Tags.REF, export.id, type)
                : Tags.of(Tags.REF, export.id, type, export.identity);
    }

    /** Any generic method would hand a peer its own argument back as {@code Object}, which must not show more. */
    Exposure exposureOf(Object object, JavaType declared) {
        Exposure held = declared.raw() == Object.class ? session.heldAs.get(object) : null;
        return held != null ? held : session.endpoint.exposures.of(object, declared, readOnly);
    }

    /** Sends a reference back to its owner. */
    Tagged home(Import target) {
        remember(target);
        return new Tagged(Tags.HOME, target.usableId());
    }

    /** A point to {@link #undo} back to. */
    int mark() {
        return references == null ? 0 : references.size();
    }

    void undo(int mark) {
        while (references != null && references.size() > mark) {
            if (references.remove(references.size() - 1) instanceof Export export) {
                session.exports.undo(export);
            }
        }
    }

    private @Nullable Object boxObject(Object value, JavaType declared) {
        InvocationHandler handler = Stub.handlerOf(value);
        if (handler instanceof Stub stub) {
            return boxProxy(value, stub, declared);
        } else if (handler instanceof Placeholder placeholder) {
            return box(placeholder.value(), declared);
        }
        return switch (session.endpoint.kindOf(value.getClass())) {
            case SCALAR -> Scalars.box(session, value, declared);
            case WIRE -> wireValue(value);
            case JDK_VALUE ->
                copying == Copying.NONE && declared.raw() != value.getClass() && JdkValues.isAccumulator(value)
                        ? export(value, declared)
                        : jdkValue(value);
            case CLASS -> knownClass((Class<?>) value);
            case ENUM ->
                copying != Copying.SNAPSHOT && hasBehaviour(value, declared)
                        ? export(value, declared)
                        : Records.box(this, (Enum<?>) value);
            case RECORD ->
                hasBehaviour(value, declared) ? boxLive(value, declared) : Records.box(this, value, declared);
            case STAND_IN -> Records.boxStandIn(this, value);
            case OPTIONAL ->
                new Tagged(
                        Tags.OPTIONAL, box(((Optional<?>) value).orElse(null), declared.argumentOf(Optional.class, 0)));
            case TUPLE -> Tuple.copyOf(boxAll(((Tuple) value).toList(), JavaType.OBJECT));
            case FROZEN_LIST -> frozen(value, Columns.box(this, (List<?>) value, declared.element()));
            case FROZEN_SET -> frozen(value, new Tagged(Tags.SET, boxAll((Collection<?>) value, declared.element())));
            case FROZEN_MAP -> frozen(value, new Tagged(Tags.MAP, boxEntries((Map<?, ?>) value, declared)));
            case FROZEN_ENTRY -> entry((Map.Entry<?, ?>) value, declared);
            case ARRAY -> JavaArrays.box(this, value, declared);
            case BUFFER -> Buffers.box(this, (Buffer) value);
            case THROWABLE -> Exceptions.box(this, (Throwable) value);
            case FUTURE -> Futures.box(this, (CompletionStage<?>) value, declared);
            case ADAPTED -> adapted(value);
            case BY_VALUE -> Copies.boxByValue(this, value, declared);
            case FORBIDDEN ->
                throw new RefusedException("a " + value.getClass().getName()
                        + " never crosses, since it would give the peer control of this JVM");
            case REFERENCE -> boxOther(value, declared);
        };
    }

    private Object frozen(Object collection, Object node) {
        if (!session.peerIsUntyped) {
            return Frozen.markIfNonNull(collection, node);
        } else if (!slots.lending) {
            return node;
        }
        // Python makes lists and dicts, whose identity shows. Empty ones stay apart: the JDK has one instance for all.
        boolean isEmpty = collection instanceof Map<?, ?> map ? map.isEmpty() : ((Collection<?>) collection).isEmpty();
        return isEmpty ? node : Tags.of(Tags.SHARED, slots.numberOf(collection), node);
    }

    private @Nullable Object boxOther(Object value, JavaType declared) {
        NdArray array = backendArray(value);
        if (array != null) {
            return wireValue(array);
        }
        return boxLive(value, declared);
    }

    private Object boxLive(Object value, JavaType declared) {
        return Copies.applies(copying, value.getClass(), declared)
                ? Copies.box(this, value, declared)
                : export(value, declared);
    }

    private @Nullable NdArray backendArray(Object value) {
        return session.link.settings().dialect().backend().toNdArray(value);
    }

    private @Nullable Object boxProxy(Object proxy, Stub stub, JavaType declared) {
        if (stub.target.session == session) {
            return home(stub.target);
        }
        return copying == Copying.SNAPSHOT ? box(stub.snapshot(), declared) : export(proxy, declared);
    }

    /** A record or enum under an open interface may be of a class that the peer has never heard of. */
    boolean hasBehaviour(Object value, JavaType declared) {
        Class<?> type = declared.raw();
        while (type.isSealed() && type.isInterface()) {
            type = Arrays.stream(type.getPermittedSubclasses())
                    .filter(permitted -> permitted.isInstance(value))
                    .findFirst()
                    .orElseThrow();
        }
        return type.isInterface()
                && copying != Copying.BY_VALUE
                && !isKnownByName(value)
                && !Copies.isMarked(value.getClass(), session.endpoint.options);
    }

    /** Code compares constants by identity and tells records by their class, so they are copied where the API has them. */
    private boolean isKnownByName(Object value) {
        if (!(value instanceof Enum<?> constant)) {
            return session.endpoint.options.allowed().contains(value.getClass());
        }
        Class<?> type = constant.getDeclaringClass();
        return Classes.isJdk(type) ? Modifier.isPublic(type.getModifiers()) : session.endpoint.known.contains(type);
    }

    Tagged entry(Map.Entry<?, ?> entry, JavaType declared) {
        return Tags.of(
                Tags.ENTRY,
                box(entry.getKey(), declared.argumentOf(Map.Entry.class, 0)),
                box(entry.getValue(), declared.argumentOf(Map.Entry.class, 1)));
    }

    private Object wireValue(Object value) {
        if (value instanceof NdArray array) {
            weight += array.size() * array.dtype().itemSize();
            return copiesArrays ? array.copy() : array;
        }
        return value;
    }

    private static Tagged jdkValue(Object value) {
        ValueForm form = Objects.requireNonNull(JdkValues.of(value.getClass()));
        return Tags.of(Tags.VALUE, form.kind(), form.write(value));
    }

    private Tagged knownClass(Class<?> type) {
        session.endpoint.known.addSent(type);
        return new Tagged(Tags.CLASS, type.getTypeName());
    }

    private Tagged adapted(Object value) {
        Adapter<?, ?> adapter = session.endpoint.options.adapters().stream()
                .filter(candidate -> candidate.type().isInstance(value))
                .findFirst()
                .orElseThrow();
        return Tags.of(
                Tags.ADAPTED,
                adapter.type().getName(),
                copy(adapter.write(value), JavaType.of(adapter.form()), Copying.BY_VALUE));
    }

    private void remember(Object reference) {
        if (references == null) {
            references = new ArrayList<>(2);
        }
        references.add(reference);
    }
}
