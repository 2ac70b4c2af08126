package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.PeerText;
import java.util.Arrays;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns the wire values of one message into Java values of their declared types. It may run user code. */
public final class Unboxer {
    final Marshaller marshaller;

    /** How far this end has agreed to copies here, so that the peer may have plain classes built. */
    final Copying copying;

    /** Whether the receiver has no classes: references become {@code RemoteObject}s. */
    final boolean dynamic;

    /** Whether the sender did not know the declared types, so that values are converted wherever they fit. */
    final boolean byName;

    private final boolean areArguments;

    /** The value that is to be a copy whatever its declared type. */
    private final @Nullable Object askedFor;

    /** Made when it is first needed, unless the message may mention something of an earlier one. */
    private @Nullable Slots slots;

    private Unboxer(
            Marshaller marshaller,
            @Nullable Slots slots,
            Copying copying,
            @Nullable Object askedFor,
            boolean areArguments,
            boolean byName,
            boolean dynamic) {
        this.marshaller = marshaller;
        this.slots = slots;
        this.copying = copying;
        this.askedFor = askedFor;
        this.areArguments = areArguments;
        this.byName = byName;
        this.dynamic = dynamic;
    }

    /** For values whose changes do not go back. */
    public static Unboxer ofValues(Marshaller marshaller, boolean byName) {
        return new Unboxer(marshaller, null, Copying.NONE, null, false, byName, false);
    }

    /** For a method's arguments. The arrays among them are noted in {@code slots}, so that their changes can go back. */
    public static Unboxer ofArguments(Marshaller marshaller, Slots slots, boolean byName) {
        return new Unboxer(marshaller, slots, Copying.NONE, null, true, byName, false);
    }

    /** For an answer, which may mention what its request lent in {@code slots}. */
    public static Unboxer ofAnswer(Marshaller marshaller, @Nullable Slots slots, boolean dynamic) {
        return new Unboxer(marshaller, slots, Copying.NONE, null, false, marshaller.isPeerUntyped(), dynamic);
    }

    public static RefusedException unknown(String name) {
        return new RefusedException(PeerText.printable(name) + " is not a known type to the receiver; name it in a"
                + " signature, or allow it there with Yonder.builder().allow(...) or trustPeers(); it must be on that"
                + " end's class path");
    }

    /** Returns the Java value, or throws a {@link RefusedException} if it is not of that type or may not be built. */
    public @Nullable Object unbox(@Nullable Object node, JavaType declared) {
        if (declared.raw() == Optional.class && marshaller.isPeerUntyped()) {
            return Optional.ofNullable(unbox(node, declared.argumentOf(Optional.class, 0)));
        }
        return declared.raw() == void.class ? null : fit(node == null ? null : decode(node, declared), declared);
    }

    /** Like {@link #unbox}, where this end has agreed to a copy; unless {@code how} is none. */
    public @Nullable Object unboxCopy(@Nullable Object node, JavaType declared, Copying how) {
        return how == Copying.NONE
                ? unbox(node, declared)
                : derive(how, how == Copying.BY_VALUE ? node : null).unbox(node, declared);
    }

    /** The name of a class that exists here but arrived as a stand-in, if any did. */
    public @Nullable String stoodInFor() {
        return slots == null ? null : slots.stoodInFor;
    }

    /** An unboxer for the same message with another rule of copying. */
    Unboxer copying(Copying how) {
        return how == copying ? this : derive(how, askedFor);
    }

    Slots slots() {
        if (slots == null) {
            slots = new Slots();
        }
        return slots;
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
                : marshaller.rules.convert(this, value, declared);
    }

    /** A program that names classes hands its values to libraries, which know neither a Tuple nor an NdArray. */
    boolean wantsJdkType(JavaType declared) {
        return declared.raw() == Object.class && marshaller.peerNamesClasses();
    }

    /** Whether these are values that a program which names classes has returned from a callback, or set a field to. */
    boolean areGivenAway() {
        return marshaller.peerNamesClasses() && byName && !areArguments && copying == Copying.NONE;
    }

    boolean isAskedFor(Object node) {
        return node == askedFor;
    }

    /** Whether arrays and buffers are arguments here, whose changes go back. */
    boolean borrows() {
        return areArguments && copying == Copying.NONE;
    }

    @Nullable
    Object[] unboxAll(List<?> nodes, JavaType declared) {
        @Nullable Object[] values = new Object[nodes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = unbox(nodes.get(i), declared);
        }
        return values;
    }

    /** Puts keys and values, which come in turn, into {@code map}. Inside a cycle, that happens at the end of the copy. */
    void unboxEntries(List<?> nodes, JavaType declared, Map<@Nullable Object, @Nullable Object> map) {
        JavaType key = declared.key();
        JavaType value = declared.value();
        @Nullable Object[] items = new Object[nodes.size() / 2 * 2];
        boolean keysAreFinished = true;
        for (int i = 0; i < items.length; i += 2) {
            int links = links();
            items[i] = unbox(nodes.get(i), key);
            keysAreFinished &= links() == links;
            items[i + 1] = unbox(nodes.get(i + 1), value);
        }
        fill(keysAreFinished, () -> {
            if (map instanceof LinkedHashMap || map instanceof ConcurrentHashMap || map instanceof Hashtable) {
                checkKeys(items, 2);
            }
            map.clear();
            for (int i = 0; i < items.length; i += 2) {
                map.put(items[i], items[i + 1]);
            }
        });
    }

    /** The same for the elements of a collection. */
    void unboxElements(List<?> nodes, JavaType declared, Collection<@Nullable Object> collection) {
        int links = links();
        @Nullable Object[] items = unboxAll(nodes, declared.element());
        fill(links() == links || collection instanceof List, () -> {
            if (collection instanceof LinkedHashSet) {
                checkKeys(items, 1);
            }
            collection.clear();
            collection.addAll(Arrays.asList(items));
        });
    }

    /** How many sets and maps wait for the end of the copy. */
    int unfilledContainers() {
        return slots == null || slots.graph == null ? 0 : slots.graph.unfilled();
    }

    /** To be called before every {@code stride}th item goes into a hash table. */
    void checkKeys(@Nullable Object[] items, int stride) {
        int limit = marshaller.types.options.maxCollisions();
        if (items.length / stride > limit) {
            Collisions.check(items, stride, limit);
        }
    }

    /** To be called before making {@code count} objects out of an array, whose elements the frame did not count. */
    void checkCount(long count) {
        if (count > marshaller.maxElements) {
            throw new RefusedException("it would make " + count + " objects, above maxElements ("
                    + marshaller.maxElements + "); raise it on the receiver");
        }
    }

    /** The class that the peer names, if it may be built where {@code declared} is expected. */
    @Nullable
    Class<?> knownClass(String name, JavaType declared) {
        Class<?> type = Classes.inSealedFamily(declared.raw(), name);
        return type != null ? type : marshaller.types.known.find(name);
    }

    @Nullable
    Class<?> knownClass(Schema schema, JavaType declared) {
        if (!schema.isStandIn) {
            return knownClass(schema.typeName, declared);
        }
        Class<?> type = Classes.inSealedFamily(declared.raw(), schema.typeName);
        return type != null ? type : marshaller.types.known.findWithoutTrust(schema.typeName);
    }

    /** A bare integer is an {@code int} if it fits. */
    static Object narrowest(long number) {
        return number == (int) number ? (Object) (int) number : (Object) number;
    }

    private int links() {
        return slots == null || slots.graph == null ? 0 : slots.graph.links();
    }

    private void fill(boolean now, Runnable filler) {
        if (now) {
            filler.run();
        } else {
            Objects.requireNonNull(slots().graph).fillLater(filler);
        }
    }

    private Unboxer derive(Copying how, @Nullable Object asked) {
        return new Unboxer(marshaller, slots(), how, asked, areArguments, byName, dynamic);
    }

    private @Nullable Object decode(Object node, JavaType declared) {
        if (node instanceof Long number) {
            return narrowest(number);
        } else if (node instanceof String || node instanceof Double || node instanceof Boolean) {
            return node;
        } else if (node instanceof Import reference) {
            return proxy(reference, declared);
        } else if (node instanceof Export.Returned returned) {
            return original(returned.export(), declared);
        }
        // Where any type is legal, a value must stay what it is: a list of two numbers is not a Point.
        return marshaller.rules.unbox(this, node, declared.isLoose() && !byName ? JavaType.ANY : declared);
    }

    private Object proxy(Import reference, JavaType declared) {
        // An exception's private fields show no members, but must still be filled.
        return copying == Copying.CONTAINERS && !dynamic
                ? marshaller.references.lenientProxy(reference, declared)
                : marshaller.references.proxy(reference, dynamic ? JavaType.of(RemoteObject.class) : declared);
    }

    private Object original(@Nullable Export export, JavaType declared) {
        if (export == null) {
            throw new RefusedException("it is a proxy that was released, or was never sent on this connection");
        }
        if (declared.raw() == Object.class) {
            marshaller.heldAs.put(export.object, export.exposure);
        }
        return export.object;
    }
}
