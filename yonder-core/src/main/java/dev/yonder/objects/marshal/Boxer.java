package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.model.ClassTarget;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Exposure;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the Java values of one message into wire values: things without a lifecycle are copied, the others exported.
 * If the message is not sent after all, {@link #undo} must follow.
 *
 * <p>A boxer's rules never change. {@link #copying} and {@link #showing} give one with others, for the same message.
 */
public final class Boxer {
    final Marshaller marshaller;
    final Copying copying;

    private final Message message;
    private final Reach reach;
    private final boolean mayPostpone;

    /** What a message does with the arrays in it. */
    public enum Purpose {
        /** It borrows them until it is written, and their changes come back. */
        ARGUMENTS,
        /** It copies them, since it may wait before it is written. */
        ONE_WAY,
        /** It borrows them until it is written. */
        ANSWER,
        /** The same, for a caller that may have none of the classes. */
        ANSWER_BY_NAME
    }

    /** How much of an object a reference to it shows, the most first. */
    public enum Reach {
        MEMBERS,
        /** Views of collections can be read and not changed. */
        READING,
        /** Nothing, because the peer could not have asked for the object. */
        NOTHING,
        /** Anything that is not a value is refused. */
        NO_REFERENCES
    }

    private static final class Message {
        final Purpose purpose;
        final Slots slots;
        long weight;
        int depth;

        /** Exports to undo, and imports that must not be released before the message is on its way. */
        @Nullable
        List<Object> references;

        Message(Purpose purpose, Slots slots) {
            this.purpose = purpose;
            this.slots = slots;
        }
    }

    /** An export that goes beside a copy, for a peer that cannot build that. */
    private record Fallback(Export export) {}

    public Boxer(Marshaller marshaller, Purpose purpose, Slots slots) {
        this(marshaller, new Message(purpose, slots), Copying.NONE, Reach.MEMBERS, true);
    }

    private Boxer(Marshaller marshaller, Message message, Copying copying, Reach reach, boolean mayPostpone) {
        this.marshaller = marshaller;
        this.message = message;
        this.copying = copying;
        this.reach = reach;
        this.mayPostpone = mayPostpone;
    }

    /** Whether it is a small value that needs no boxer. */
    public static boolean isOwnWireValue(@Nullable Object value) {
        return value == null || value instanceof Integer || value instanceof Double || value instanceof Boolean;
    }

    public Boxer copying(Copying how) {
        return how == copying ? this : new Boxer(marshaller, message, how, reach, mayPostpone);
    }

    /** A boxer whose references show at most that. */
    public Boxer showing(Reach most) {
        return most.compareTo(reach) <= 0 ? this : new Boxer(marshaller, message, copying, most, mayPostpone);
    }

    /** Returns the wire value, or throws a {@link RefusedException} if it cannot cross. */
    public @Nullable Object box(@Nullable Object value, JavaType declared) {
        message.weight += Long.BYTES;
        if (value == null || isOwnWireValue(value)) {
            return value;
        }
        if (value instanceof String text) {
            message.weight += text.length();
            return text;
        }
        try {
            if (++message.depth > marshaller.dialect().maxDepth()) {
                throw new RefusedException(
                        "it is nested deeper than maxDepth (" + (message.depth - 1) + "); raise it on both peers");
            }
            boolean fits = declared.raw().isPrimitive() || declared.raw().isInstance(value);
            return boxObject(value, fits ? declared : JavaType.OBJECT);
        } finally {
            message.depth--;
        }
    }

    /** Like {@link #box}, but sends a copy where that would send a reference; unless {@code how} is none. */
    public @Nullable Object copy(@Nullable Object value, JavaType declared, Copying how) {
        if (how == Copying.NONE || value == null) {
            return box(value, declared);
        }
        boolean hasLifecycle = marshaller.references.importOf(value) == null
                && kindOf(value) == Kind.REFERENCE
                && marshaller.dialect().backend().toNdArray(value) == null;
        return hasLifecycle
                ? marshaller.rules.copy(copying(how), value, declared)
                : copying(how).box(value, declared);
    }

    /** Sends {@code object} as a reference, whatever its kind. */
    public Tagged export(Object object, JavaType declared) {
        return reach == Reach.NOTHING
                ? export(object, new Object(), JavaType.OBJECT)
                : export(object, object, declared);
    }

    /** Sends a reference through which a class's own members are called, and which comes home as the {@code Class}. */
    public Tagged exportClass(ClassTarget target) {
        return export(target.type(), target, JavaType.OBJECT);
    }

    /** Whether a buffer that a buffer's own method gives stays here, so that a peer without buffers can work on it. */
    public boolean keepsBuffers() {
        return marshaller.runsMethodsOfValues();
    }

    public Tagged entry(Map.Entry<?, ?> entry, JavaType declared) {
        return Tags.of(
                Tags.ENTRY,
                box(entry.getKey(), declared.argumentOf(Map.Entry.class, 0)),
                box(entry.getValue(), declared.argumentOf(Map.Entry.class, 1)));
    }

    public Kind kindOf(Object value) {
        return marshaller.types.kindOf(value.getClass());
    }

    public Slots slots() {
        return message.slots;
    }

    /** Roughly the bytes boxed so far. */
    public long weight() {
        return message.weight;
    }

    /** A point to {@link #undo} back to. */
    public int mark() {
        return message.references == null ? 0 : message.references.size();
    }

    public void undo(int mark) {
        List<Object> references = message.references;
        while (references != null && references.size() > mark) {
            Object last = references.remove(references.size() - 1);
            if (last instanceof Export export) {
                marshaller.exports.undo(export);
            } else if (last instanceof Fallback fallback) {
                marshaller.exports.undo(fallback.export);
            }
        }
    }

    /** What has been sent as references since {@code mark}. */
    public List<Export> exportsSince(int mark) {
        List<Object> references = message.references;
        return references == null
                ? List.of()
                : references.subList(mark, references.size()).stream()
                        .filter(Export.class::isInstance)
                        .map(Export.class::cast)
                        .toList();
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

    /** Sends a reference to {@code object} whose calls go to {@code target}, and which shows only what that does. */
    Tagged export(Object object, Object target, JavaType declared) {
        if (reach == Reach.NO_REFERENCES) {
            throw new RefusedException("a " + object.getClass().getName() + " is not a value");
        }
        Tasks.refuseAsReference(target);
        return add(object, target, declared);
    }

    private Tagged add(Object object, Object target, JavaType declared) {
        Exposure exposure = exposureOf(target, declared);
        Long type = marshaller.descriptions.idOf(exposure);
        Export export = marshaller.exports.add(object, target, exposure);
        remember(export);
        return export.identity == export.id
                ? Tags.of(Tags.REF, export.id, type)
                : Tags.of(Tags.REF, export.id, type, export.identity);
    }

    /** Like {@link #export}, for a reference that is sent beside a copy. {@link #exportsSince} leaves it out. */
    Tagged exportAsFallback(Object object, JavaType declared) {
        Tagged reference = add(object, object, declared);
        List<Object> references = Objects.requireNonNull(message.references);
        references.add(new Fallback((Export) references.remove(references.size() - 1)));
        return reference;
    }

    /** A boxer for what the receiver hands to a constructor or an adapter, which must get whole objects. */
    Boxer inOrder() {
        return mayPostpone && message.slots.graph != null
                ? new Boxer(marshaller, message, copying, reach, false)
                : this;
    }

    /** Whether the parts of a copied object may come after the outermost one. Python builds each from its parts. */
    boolean mayPostpone() {
        return mayPostpone && !marshaller.isPeerUntyped();
    }

    Reach reach() {
        return reach;
    }

    /** How many values enclose the one that is being boxed, itself included. */
    int depth() {
        return message.depth;
    }

    Exposure exposureOf(Object object, JavaType declared) {
        if (object instanceof ClassTarget target) {
            return marshaller.types.exposures.ofStatics(target.type());
        }
        // Any generic method would hand a peer its own argument back as Object, which must not show more.
        Exposure held = declared.raw() == Object.class ? marshaller.heldAs.get(object) : null;
        if (held != null) {
            return held;
        }
        boolean isOurs = object instanceof Export.StandIn || object instanceof RemoteObject;
        Exposure exposure = marshaller.types.exposures.of(object.getClass(), declared, reach == Reach.READING, isOurs);
        Import forwarded = marshaller.references.importOf(object);
        if (forwarded == null) {
            return exposure;
        }
        forwarded.table.requireFresh();
        // A proxy that is passed on has the traits of its original.
        return new Exposure(exposure.view(), forwarded.type.traits.passedOn(forwarded.type.supertypes));
    }

    /** Sends a reference back to its owner. */
    Tagged home(Import target) {
        remember(target);
        return new Tagged(Tags.HOME, target.usableId());
    }

    /** Whether the arrays that it boxes are arguments whose changes come back. */
    boolean lends() {
        return message.purpose == Purpose.ARGUMENTS && copying == Copying.NONE;
    }

    Purpose purpose() {
        return message.purpose;
    }

    void addWeight(long bytes) {
        message.weight += bytes;
    }

    private @Nullable Object boxObject(Object value, JavaType declared) {
        Kind kind = kindOf(value);
        if (kind.mayBeProxy()) {
            Import target = marshaller.references.importOf(value);
            if (target != null) {
                return boxProxy(value, target, declared);
            }
            Object resolved = marshaller.references.resolve(value);
            if (resolved != value) {
                return box(resolved, declared);
            }
        }
        return marshaller.rules.box(this, value, kind, declared);
    }

    private @Nullable Object boxProxy(Object proxy, Import target, JavaType declared) {
        if (target.table == marshaller.imports) {
            return home(target);
        }
        return copying == Copying.SNAPSHOT
                ? box(marshaller.references.snapshot(proxy), declared)
                : export(proxy, declared);
    }

    private void remember(Object reference) {
        if (message.references == null) {
            message.references = new ArrayList<>(2);
        }
        message.references.add(reference);
    }
}
