package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.CopyGraph;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Entities;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tagged;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies of things that have a lifecycle: mutable collections, and plain objects field by field. */
final class Copies {
    /** Beyond this part of {@code maxDepth}, an object's parts are put off. The rest is for what cannot be. */
    private static final int SHARE_OF_DEPTH = 8;

    private Copies() {}

    /** Whether an object that would be a reference is copied along with what contains it. */
    static boolean applies(Copying copying, Class<?> type, JavaType declared) {
        return switch (copying) {
            case NONE -> false;
            case CONTAINERS -> isContainer(type) && Classes.isJdk(declared.raw());
            case BY_VALUE ->
                isContainer(type)
                        || !(declared.raw().isInterface() || declared.raw() == Object.class || declared.isLoose());
            case SNAPSHOT -> true;
        };
    }

    static Object box(Boxer boxer, Object given, JavaType declared) {
        Object value = Entities.behind(given);
        if (boxer.copying != Copying.SNAPSHOT && Entities.isLive(value)) {
            return boxer.export(value, declared);
        }
        Slots slots = boxer.slots();
        if (slots.graph != null) {
            return box(boxer, slots.graph, value, declared);
        }
        CopyGraph graph = new CopyGraph();
        slots.graph = graph;
        try {
            List<@Nullable Object> nodes = new ArrayList<>(List.of(box(boxer, graph, value, declared)));
            for (Object slot = graph.firstPostponed(); slot != null; slot = graph.firstPostponed()) {
                List<@Nullable Object> parts = new ArrayList<>(List.of(slot));
                graph.finish(slot, parts);
                nodes.add(parts);
            }
            return nodes.size() == 1 ? Objects.requireNonNull(nodes.get(0)) : new Tagged(Tags.WITH_LATER, nodes);
        } finally {
            slots.graph = null;
        }
    }

    static Object unbox(Unboxer unboxer, Tagged node, JavaType declared) {
        Slots slots = unboxer.slots();
        if (slots.graph != null) {
            return unbox(unboxer, slots.graph, node, declared, unboxer.isAskedFor(node));
        }
        List<?> nodes = node.tag().equals(Tags.WITH_LATER) ? Expect.list(node.value(), 1) : List.of(node);
        CopyGraph graph = new CopyGraph();
        slots.graph = graph;
        try {
            Tagged outermost = Expect.as(Tagged.class, nodes.get(0));
            Object copy = unbox(unboxer, graph, outermost, declared, unboxer.isAskedFor(node));
            for (Object later : nodes.subList(1, nodes.size())) {
                List<?> parts = Expect.list(later, 1);
                graph.finish(parts.get(0), new ArrayList<>(parts.subList(1, parts.size())));
            }
            if (graph.firstPostponed() != null) {
                throw new WireException("a copy lacks the parts of an object that it has put off");
            }
            graph.fill();
            return copy;
        } finally {
            slots.graph = null;
        }
    }

    private static Object box(Boxer boxer, CopyGraph graph, Object value, JavaType declared) {
        Tagged again = boxer.slots().mention(value);
        boolean isFirstVisit = graph.enter(value);
        if (!isFirstVisit && boxer.marshaller.isPeerUntyped()) {
            throw new RefusedException("a " + value.getClass().getName() + " contains itself, and copies for Python"
                    + " are tuples, which cannot; send it as a reference");
        }
        try {
            Tagged whole = again != null ? again : States.boxCopy(boxer, value, declared);
            if (whole != null) {
                return whole;
            }
            return isContainer(value.getClass()) && !isOwnContainer(boxer, value, declared)
                    ? container(boxer, value, declared)
                    : object(boxer, graph, value, declared);
        } finally {
            if (isFirstVisit) {
                graph.leave(value);
            }
        }
    }

    private static Object unbox(Unboxer unboxer, CopyGraph graph, Tagged node, JavaType declared, boolean isAskedFor) {
        return switch (node.tag()) {
            case Tags.COLLECTION -> unboxCollection(unboxer, graph, Expect.list(node.value(), 4), declared);
            case Tags.STATE -> States.unboxCopy(unboxer, Expect.list(node.value(), 3), declared);
            case Tags.OBJECT, Tags.LATER -> unboxObject(unboxer, graph, node, declared, isAskedFor);
            default -> throw new WireException("a copy cannot start with " + PeerText.printable(node.tag()));
        };
    }

    private static Object unboxObject(
            Unboxer unboxer, CopyGraph graph, Tagged node, JavaType declared, boolean isAskedFor) {
        List<?> nodes = Expect.list(node.value(), 2);
        Schema schema = unboxer.marshaller.descriptions.schema(nodes.get(0));
        List<?> parts = nodes.subList(2, nodes.size());
        boolean isLater = node.tag().equals(Tags.LATER);
        Class<?> known = unboxer.knownClass(schema, declared);
        Class<?> type = known != null && mayBuild(unboxer, isAskedFor, known, declared) ? known : null;
        if (type == null && (isLater || !unboxer.dynamic)) {
            throw known == null
                    ? Unboxer.unknown(schema.typeName)
                    : new RefusedException("a copy of a " + known.getName()
                            + " arrived where the receiver expects a reference; "
                            + (unboxer.marshaller.isPeerUntyped()
                                    ? "pass the proxy that it is a copy of"
                                    : "add .byValue(" + Classes.literal(known) + ") to the receiver's builder"));
        }
        Unboxer inner = unboxer.copying == Copying.SNAPSHOT ? unboxer : unboxer.copying(Copying.BY_VALUE);
        if (type == null) {
            Object standIn = Records.standIn(inner, schema, parts);
            unboxer.slots().define(nodes.get(1), standIn);
            return standIn;
        }
        Layout layout = schema.mapTo(type).layout();
        Object copy = layout.allocate();
        unboxer.slots().define(nodes.get(1), copy);
        graph.enter(copy);
        Consumer<List<?>> filler = given -> {
            layout.fill(copy, Records.unboxParts(inner, schema, type, given, declared));
            graph.leave(copy);
        };
        if (isLater) {
            graph.postpone(Expect.integer(nodes.get(1)), filler::accept);
        } else {
            filler.accept(parts);
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // The containers are new, and hold any object.
    private static Object unboxCollection(Unboxer unboxer, CopyGraph graph, List<?> parts, JavaType declared) {
        Object copy = Containers.unboxEmpty(unboxer, Expect.string(parts.get(1)), parts.get(2));
        List<?> items = Expect.list(parts.get(3));
        unboxer.slots().define(parts.get(0), copy);
        graph.enter(copy);
        if (copy instanceof Map<?, ?> map) {
            unboxer.unboxEntries(items, declared, (Map<@Nullable Object, @Nullable Object>) map);
        } else {
            unboxer.unboxElements(items, declared, (Collection<@Nullable Object>) copy);
        }
        graph.leave(copy);
        return copy;
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || Map.Entry.class.isAssignableFrom(type);
    }

    /** Only where this end would send a copy too; otherwise a peer could forge any class, past its constructor. */
    private static boolean mayBuild(Unboxer unboxer, boolean isAskedFor, Class<?> type, JavaType declared) {
        return !type.isRecord()
                && !Gate.isForbidden(type)
                && (isAskedFor
                        || unboxer.marshaller.types.options.isByValue(type)
                        || (unboxer.copying != Copying.CONTAINERS && applies(unboxer.copying, type, declared)));
    }

    /** A user's collection class that is declared as itself has to arrive as itself. */
    private static boolean isOwnContainer(Boxer boxer, Object value, JavaType declared) {
        Class<?> type = declared.raw();
        return !Classes.isJdk(value.getClass())
                && (boxer.marshaller.types.options.isByValue(value.getClass()) || !Classes.isJdk(type));
    }

    private static Tagged container(Boxer boxer, Object value, JavaType declared) {
        if (value instanceof Map.Entry<?, ?> entry) {
            return boxer.entry(entry, declared);
        }
        Long slot = boxer.slots().assign(value);
        return Tags.of(
                Tags.COLLECTION,
                slot,
                Containers.kindOf(value, declared.raw()),
                Containers.boxSetting(boxer, value, declared),
                value instanceof Map<?, ?> map
                        ? boxer.boxEntries(map, declared)
                        : boxer.boxAll((Collection<?>) value, declared.element()));
    }

    private static Tagged object(Boxer boxer, CopyGraph graph, Object value, JavaType declared) {
        if (value.getClass().isHidden() || value.getClass().isAnonymousClass()) {
            throw new RefusedException("a lambda or anonymous " + declared + " is code, and cannot be copied");
        }
        Layout layout = Layout.of(value.getClass());
        List<JavaType> types = boxer.copying == Copying.SNAPSHOT
                ? Snapshots.shownParts(boxer, layout, value, declared)
                : layout.types(declared);
        List<@Nullable Object> nodes = new ArrayList<>(List.of(Records.schemaId(boxer, layout)));
        if (!(value instanceof Record)) {
            Long slot = boxer.slots().assign(value);
            nodes.add(slot);
            if (boxer.depth() > boxer.marshaller.dialect().maxDepth() / SHARE_OF_DEPTH && boxer.mayPostpone()) {
                graph.postpone(slot, parts -> Records.boxParts(boxer, layout, value, types, parts));
                return new Tagged(Tags.LATER, nodes);
            }
        }
        Records.boxParts(boxer, layout, value, types, nodes);
        return new Tagged(value instanceof Record ? Tags.RECORD : Tags.OBJECT, nodes);
    }
}
