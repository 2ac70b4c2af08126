package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Lent;
import dev.yonder.objects.convert.ConcreteCollections;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Frozen;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists, sets and maps that cannot change, which also stand for whatever a peer without Java's types means by one. */
final class FrozenCollections {
    private FrozenCollections() {}

    static Object box(Boxer boxer, Object collection, JavaType declared) {
        if (staysHere(boxer, collection)) {
            return boxer.export(collection, declared);
        }
        if (collection instanceof Frozen.TupleList items && boxer.marshaller.isPeerUntyped()) {
            return Tuple.copyOf(boxer.boxAll(items, declared.element()));
        }
        Object node;
        if (collection instanceof Map<?, ?> map) {
            node = new Tagged(Tags.MAP, boxer.boxEntries(map, declared));
        } else if (collection instanceof List<?> list) {
            node = Columns.box(boxer, list, declared.element());
        } else {
            node = new Tagged(Tags.SET, boxer.boxAll((Collection<?>) collection, declared.element()));
        }
        if (!boxer.marshaller.isPeerUntyped()) {
            return Frozen.mark(collection, node);
        }
        // Python makes lists and dicts, whose identity shows. Empty ones stay apart: the JDK has one instance for all.
        boolean isEmpty = collection instanceof Map<?, ?> map ? map.isEmpty() : ((Collection<?>) collection).isEmpty();
        return isEmpty || boxer.purpose() != Boxer.Purpose.ARGUMENTS
                ? node
                : Tags.of(Tags.SHARED, boxer.slots().numberOf(collection), node);
    }

    /**
     * Python could change a copy of the collection that it has lent, and the change would reach neither end. Inside a
     * record or another value it is copied all the same, so that the value stays one.
     */
    private static boolean staysHere(Boxer boxer, Object collection) {
        return boxer.marshaller.peerNamesClasses()
                && collection.getClass().getNestHost() == Lent.class
                && boxer.depth() == 1
                && boxer.copying == Copying.NONE
                && boxer.reach() == Boxer.Reach.MEMBERS;
    }

    /** A collection that is not lent is like one whose loan has ended, so that it too {@link #staysHere}. */
    static Object guard(Unboxer unboxer, Object value) {
        if (!unboxer.areGivenAway()) {
            return value;
        }
        Kind kind = unboxer.marshaller.types.kindOf(value.getClass());
        if (kind != Kind.FROZEN_LIST && kind != Kind.FROZEN_SET && kind != Kind.FROZEN_MAP) {
            return value;
        }
        Lent copy = new Lent(value);
        copy.end();
        return copy.collection();
    }

    static Object unboxShared(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object value = Expect.as(Object.class, unboxer.unbox(parts.get(1), declared));
        return unboxer.slots().share(Expect.integer(parts.get(0)), value);
    }

    static Object unboxList(Unboxer unboxer, List<?> nodes, JavaType declared) {
        if (declared.raw() == Map.Entry.class && nodes.size() == 2) {
            return unboxEntry(unboxer, nodes, declared);
        }
        return declared.raw().isRecord()
                ? Records.fromPositions(unboxer, nodes, declared)
                : collect(unboxer, unboxer.unboxAll(nodes, elementOf(declared)), declared, nodes);
    }

    static Object unboxTuple(Unboxer unboxer, Tuple tuple, JavaType declared) {
        if (!declared.raw().isInstance(tuple)) {
            return unboxList(unboxer, tuple.toList(), declared);
        }
        @Nullable Object[] items = unboxer.unboxAll(tuple.toList(), JavaType.OBJECT);
        return unboxer.wantsJdkType(declared) ? new Frozen.TupleList(items) : Tuple.of(items);
    }

    static Object unboxColumns(Unboxer unboxer, List<?> nodes, JavaType declared) {
        return collect(unboxer, Columns.unbox(unboxer, nodes, elementOf(declared)), declared, nodes);
    }

    static Set<?> unboxSet(Unboxer unboxer, List<?> nodes, JavaType declared) {
        Set<@Nullable Object> items = new LinkedHashSet<>();
        unboxer.unboxElements(nodes, declared, items);
        return Frozen.set(items, Frozen.areNonNull(nodes));
    }

    static Object unboxMap(Unboxer unboxer, List<?> nodes, JavaType declared) {
        if (declared.raw().isRecord()) {
            Map<String, @Nullable Object> components = new LinkedHashMap<>();
            for (int i = 0; i + 1 < nodes.size(); i += 2) {
                components.put(
                        String.valueOf(unboxer.unbox(nodes.get(i), JavaType.of(String.class))), nodes.get(i + 1));
            }
            return Records.fromNames(unboxer, components, declared);
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        int unfilled = unboxer.unfilledContainers();
        unboxer.unboxEntries(nodes, declared, entries);
        if (entries.size() != nodes.size() / 2 && unboxer.unfilledContainers() == unfilled) {
            throw new RefusedException("of a map's " + nodes.size() / 2 + " keys, only " + entries.size()
                    + " differ for the receiver; send a list of pairs");
        }
        return Frozen.map(entries, Frozen.areNonNull(nodes));
    }

    static Object unboxPlainMap(Unboxer unboxer, Map<?, ?> entries, JavaType declared) {
        return unboxMap(unboxer, ConcreteCollections.itemsOf(entries), declared);
    }

    static Map.Entry<?, ?> unboxEntry(Unboxer unboxer, List<?> parts, JavaType declared) {
        return new AbstractMap.SimpleImmutableEntry<>(
                unboxer.unbox(parts.get(0), declared.argumentOf(Map.Entry.class, 0)),
                unboxer.unbox(parts.get(1), declared.argumentOf(Map.Entry.class, 1)));
    }

    private static JavaType elementOf(JavaType declared) {
        return declared.raw().isArray() ? declared.component() : declared.element();
    }

    static Object collect(Unboxer unboxer, @Nullable Object[] values, JavaType declared, List<?> nodes) {
        if (declared.raw().isArray()) {
            return JavaArrays.of(declared.component().raw(), values);
        }
        return declared.raw() == Set.class ? toSet(unboxer, values, nodes) : Frozen.list(values, nodes);
    }

    private static Set<?> toSet(Unboxer unboxer, @Nullable Object[] values, List<?> nodes) {
        unboxer.checkKeys(values, 1);
        return Frozen.set(new LinkedHashSet<>(Arrays.asList(values)), Frozen.areNonNull(nodes));
    }
}
