package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.link.DeferredBackend;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns the wire values of one message into Java values of their declared types. It may run user code. */
final class Unboxer {
    final Session session;

    /** How far this end has agreed to copies here, so that the peer may have plain classes built. */
    Copying copying = Copying.NONE;

    /** Whether the receiver has no classes: references become {@code RemoteObject}s. */
    boolean dynamic;

    /** Whether the sender did not know the declared types, so that values are converted wherever they fit. */
    boolean byName;

    /** The name of a class that exists here but arrived as a stand-in, if any did. */
    @Nullable
    String stoodInFor;

    /** The value that is to be a copy whatever its declared type. */
    private @Nullable Object askedFor;

    private @Nullable Slots slots;

    /** {@code slots} may be null where the message can mention nothing of an earlier one. */
    Unboxer(Session session, @Nullable Slots slots) {
        this.session = session;
        this.slots = slots;
    }

    Slots slots() {
        if (slots == null) {
            slots = new Slots();
        }
        return slots;
    }

    /** @throws RefusedException if it is not a value of that type, or may not be built */
    @Nullable
    Object unbox(@Nullable Object node, JavaType declared) {
        if (session.peerIsUntyped && declared.raw() == Optional.class) {
            return Optional.ofNullable(unbox(node, declared.argumentOf(Optional.class, 0)));
        }
        return declared.raw() == void.class ? null : fit(node == null ? null : decode(node, declared), declared);
    }

    /** Makes a Java value one of the declared type, if that leaves it the same value. */
    @Nullable
    Object fit(@Nullable Object value, JavaType declared) {
        if (value == null) {
            if (declared.raw().isPrimitive()) {
                throw new RefusedException("null is not a " + declared);
            }
            return null;
        }
        return declared.boxed().isInstance(value) || (declared.isLoose() && !byName)
                ? value
                : Conversions.convert(this, value, declared);
    }

    /** Like {@link #unbox}, where this end has agreed to a copy. */
    @Nullable
    Object unboxCopy(@Nullable Object node, JavaType declared, Copying how) {
        Copying outer = copying;
        copying = how;
        askedFor = how == Copying.BY_VALUE ? node : null;
        try {
            return unbox(node, declared);
        } finally {
            copying = outer;
        }
    }

    boolean isAskedFor(Object node) {
        return node == askedFor;
    }

    /** Whether arrays and buffers are arguments here, whose changes go back. */
    boolean borrows() {
        return slots().lending && copying == Copying.NONE;
    }

    @Nullable
    Object[] unboxAll(List<?> nodes, JavaType declared) {
        @Nullable Object[] values = new Object[nodes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = unbox(nodes.get(i), declared);
        }
        return values;
    }

    /** Puts keys and values, which come in turn, into {@code map}. */
    Map<@Nullable Object, @Nullable Object> unboxEntries(
            List<?> nodes, JavaType declared, Map<@Nullable Object, @Nullable Object> map) {
        JavaType key = declared.key();
        JavaType value = declared.value();
        @Nullable Object[] items = new Object[nodes.size() / 2 * 2];
        for (int i = 0; i < items.length; i++) {
            items[i] = unbox(nodes.get(i), i % 2 == 0 ? key : value);
        }
        if (map instanceof LinkedHashMap || map instanceof ConcurrentHashMap) {
            checkKeys(items, 2);
        }
        for (int i = 0; i < items.length; i += 2) {
            map.put(items[i], items[i + 1]);
        }
        return map;
    }

    /** To be called before every {@code stride}th item goes into a hash table. */
    void checkKeys(@Nullable Object[] items, int stride) {
        int limit = session.endpoint.options.maxCollisions();
        if (items.length / stride > limit) {
            Collisions.check(items, stride, limit);
        }
    }

    /** To be called before making {@code count} objects out of an array, whose elements the frame did not count. */
    void checkCount(long count) {
        long limit = session.endpoint.links.options().own().maxElements();
        if (count > limit) {
            throw new RefusedException(
                    "it would make " + count + " objects, above maxElements (" + limit + "); raise it on the receiver");
        }
    }

    /** The class that the peer names, if it may be built where {@code declared} is expected. */
    @Nullable
    Class<?> knownClass(String name, JavaType declared) {
        Class<?> type = Classes.inSealedFamily(declared.raw(), name);
        return type != null ? type : session.endpoint.known.find(name);
    }

    static RefusedException unknown(String name) {
        return new RefusedException(PeerText.printable(name) + " is not a known type to the receiver; name it in a"
                + " signature, or allow it there with Yonder.builder().allow(...)");
    }

    private @Nullable Object decode(Object node, JavaType declared) {
        if (node instanceof Long number) {
            return Scalars.narrowest(number);
        } else if (node instanceof String || node instanceof Double || node instanceof Boolean) {
            return node;
        } else if (node instanceof Import reference) {
            return proxy(reference, declared);
        } else if (node instanceof Session.Home home) {
            return original(home.export(), declared);
        }
        // Where any type is legal, a value must stay what it is: a list of two numbers is not a Point.
        return decodeValue(node, declared.isLoose() && !byName ? JavaType.ANY : declared);
    }

    private Object proxy(Import reference, JavaType declared) {
        if (dynamic) {
            return DynamicObject.of(reference);
        }
        // An exception's private fields show no members, but must still be filled.
        return copying == Copying.CONTAINERS
                ? Binding.proxyOfAny(reference, declared)
                : Binding.proxy(reference, declared);
    }

    private Object original(@Nullable Export export, JavaType declared) {
        if (export == null) {
            throw new RefusedException("it is a proxy that was released, or was never sent on this connection");
        }
        if (declared.raw() == Object.class) {
            session.heldAs.put(export.object, export.exposure);
        }
        return export.object;
    }

    private @Nullable Object decodeValue(Object node, JavaType declared) {
        if (node instanceof Tagged tagged) {
            return decodeTag(tagged, declared);
        } else if (node instanceof List<?> items) {
            return sequence(items, declared);
        } else if (node instanceof Tuple tuple) {
            return declared.raw().isInstance(tuple)
                    ? Tuple.of(unboxAll(tuple.toList(), JavaType.OBJECT))
                    : sequence(tuple.toList(), declared);
        } else if (node instanceof Map<?, ?> entries) {
            return plainMap(entries, declared);
        }
        return node instanceof NdArray array ? array(array, declared) : node;
    }

    /** An array becomes the backend's type wherever that may be what is declared. */
    private Object array(NdArray array, JavaType declared) {
        if (declared.raw().isArray() || declared.raw().isPrimitive()) {
            return array;
        }
        try {
            Object own = DeferredBackend.deliver(array, session.link.settings().dialect());
            return declared.raw().isInstance(own) ? own : array;
        } catch (IllegalArgumentException e) {
            if (declared.raw() == NdArray.class) {
                return array;
            }
            throw new RefusedException("the array backend refuses it: " + e.getMessage(), e, false);
        }
    }

    private @Nullable Object decodeTag(Tagged node, JavaType declared) {
        Object value = node.value();
        return switch (node.tag()) {
            case Tags.RECORD, Tags.ENUM -> Records.unbox(this, node, declared);
            case Tags.RECORDS ->
                collect(Columns.unbox(this, Expect.list(value, 2), elementOf(declared)), declared, value);
            case Tags.ARRAY -> JavaArrays.unbox(this, Expect.list(value, 3), declared);
            case Tags.BUFFER -> Buffers.unbox(this, Expect.list(value, 4));
            case Tags.DECIMAL -> new Decimal(Expect.string(value)).readAs(declared.boxed());
            case Tags.SAME -> slots().get(value);
            case Tags.SHARED -> shared(Expect.list(value, 2), declared);
            case Tags.VALUE -> jdkValue(Expect.list(value, 2));
            case Tags.CLASS -> JavaArrays.requireType(this, Expect.string(value), declared.argumentOf(Class.class, 0));
            case Tags.OPTIONAL -> Optional.ofNullable(unbox(value, declared.argumentOf(Optional.class, 0)));
            case Tags.SET -> set(unboxAll(Expect.list(value), declared.element()), value);
            case Tags.MAP -> map(Expect.list(value), declared);
            case Tags.ENTRY -> entry(Expect.list(value, 2), declared);
            case Tags.OBJECT -> Copies.unboxObject(this, node, declared);
            case Tags.COLLECTION -> Copies.unboxCollection(this, Expect.list(value, 4), declared);
            case Tags.ADAPTED -> adapted(Expect.list(value, 2));
            case Tags.THROWN -> Exceptions.unbox(this, Expect.list(value, 1));
            case Tags.FUTURE, Tags.DONE, Tags.FAILED -> Futures.unbox(this, node, declared);
            default -> Expect.as(Object.class, Scalars.unbox(node));
        };
    }

    private Object shared(List<?> parts, JavaType declared) {
        return slots().share(Expect.integer(parts.get(0)), Expect.as(Object.class, unbox(parts.get(1), declared)));
    }

    private Object sequence(List<?> items, JavaType declared) {
        if (declared.raw() == Map.Entry.class && items.size() == 2) {
            return entry(items, declared);
        }
        return declared.raw().isRecord()
                ? Records.fromPositions(this, items, declared)
                : collect(unboxAll(items, elementOf(declared)), declared, items);
    }

    private static JavaType elementOf(JavaType declared) {
        return declared.raw().isArray() ? declared.component() : declared.element();
    }

    private Object collect(@Nullable Object[] values, JavaType declared, @Nullable Object nodes) {
        if (declared.raw().isArray()) {
            return JavaArrays.of(declared.component().raw(), values);
        }
        return declared.raw() == Set.class ? set(values, nodes) : Frozen.list(values, nodes instanceof Frozen.NonNull);
    }

    private Set<?> set(@Nullable Object[] values, @Nullable Object nodes) {
        checkKeys(values, 1);
        return Frozen.set(new LinkedHashSet<>(Arrays.asList(values)), nodes instanceof Frozen.NonNull);
    }

    private Object map(List<?> nodes, JavaType declared) {
        if (!declared.raw().isRecord()) {
            Map<?, ?> entries = unboxEntries(nodes, declared, new LinkedHashMap<>());
            if (entries.size() != nodes.size() / 2) {
                throw new RefusedException("of a map's " + nodes.size() / 2 + " keys, only " + entries.size()
                        + " differ for the receiver; send a list of pairs");
            }
            return Frozen.map(entries, nodes instanceof Frozen.NonNull);
        }
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (int i = 0; i + 1 < nodes.size(); i += 2) {
            components.put(String.valueOf(unbox(nodes.get(i), JavaType.of(String.class))), nodes.get(i + 1));
        }
        return Records.fromNames(this, components, declared);
    }

    private Object plainMap(Map<?, ?> entries, JavaType declared) {
        if (declared.raw().isRecord()) {
            return Records.fromNames(this, Expect.object(entries), declared);
        }
        List<@Nullable Object> nodes = new ArrayList<>(2 * entries.size());
        entries.forEach((key, value) -> {
            nodes.add(key);
            nodes.add(value);
        });
        return map(nodes, declared);
    }

    private Map.Entry<?, ?> entry(List<?> parts, JavaType declared) {
        return new AbstractMap.SimpleImmutableEntry<>(
                unbox(parts.get(0), declared.argumentOf(Map.Entry.class, 0)),
                unbox(parts.get(1), declared.argumentOf(Map.Entry.class, 1)));
    }

    private Object jdkValue(List<?> parts) {
        ValueForm form = JdkValues.named(Expect.string(parts.get(0)));
        if (form == null) {
            throw new RefusedException(
                    "values of kind " + PeerText.printable(parts.get(0)) + " are unknown to the receiver");
        }
        Object value = form.read(parts.get(1));
        if (borrows() && JdkValues.isMutableKind(form.kind())) {
            slots().watch(new CopyBack.Watched(value, form, form.write(value)));
        }
        return value;
    }

    private Object adapted(List<?> parts) {
        String name = Expect.string(parts.get(0));
        for (Adapter<?, ?> adapter : session.endpoint.options.adapters()) {
            if (adapter.type().getName().equals(name)) {
                return adapter.read(unboxCopy(parts.get(1), JavaType.of(adapter.form()), Copying.BY_VALUE));
            }
        }
        throw new RefusedException(
                "the receiver has no adapter for " + PeerText.printable(name) + "; give both peers one");
    }
}
