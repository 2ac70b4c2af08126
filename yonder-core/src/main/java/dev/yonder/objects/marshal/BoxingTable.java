package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.link.DeferredBackend;
import dev.yonder.objects.convert.ArrayItems;
import dev.yonder.objects.convert.Times;
import dev.yonder.objects.model.Adapter;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Decimal;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.MemberNames;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.lang.reflect.Member;
import java.lang.reflect.Type;
import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The boxing table as code: a line for each {@link Kind} on the way out, and for each tag on the way in. A new kind of
 * value gets a {@code Kind}, a tag in {@link Tags}, a line in both switches, and a class of its own if that is not enough.
 */
public final class BoxingTable implements BoxingRules {
    @Override
    public @Nullable Object box(Boxer boxer, Object value, Kind kind, JavaType declared) {
        return switch (kind) {
            case SCALAR -> Scalars.box(value, declared, boxer.marshaller.isPeerUntyped());
            case WIRE -> boxWireValue(boxer, value);
            case JDK_VALUE ->
                boxer.copying == Copying.NONE && declared.raw() != value.getClass() && JdkValues.isAccumulator(value)
                        ? boxer.export(value, declared)
                        : boxJdkValue(boxer, value, declared);
            case CLASS -> boxClass(boxer, (Class<?>) value, declared);
            case MEMBER ->
                boxer.marshaller.isPeerUntyped() || boxer.purpose() == Boxer.Purpose.ANSWER_BY_NAME
                        ? boxer.export(value, declared)
                        : new Tagged(Tags.MEMBER, MemberNames.write((Member) value));
            case ENUM ->
                boxer.copying != Copying.SNAPSHOT && Records.hasBehaviour(boxer, value, declared)
                        ? Immutables.box(boxer, value, declared)
                        : Records.box(boxer, (Enum<?>) value);
            case RECORD ->
                Records.hasBehaviour(boxer, value, declared)
                        ? boxLive(boxer, value, declared)
                        : Records.box(boxer, value, declared);
            case STAND_IN -> Records.boxStandIn(boxer, value);
            case OPTIONAL ->
                new Tagged(
                        Tags.OPTIONAL,
                        boxer.box(((Optional<?>) value).orElse(null), declared.argumentOf(Optional.class, 0)));
            case TUPLE -> Tuple.copyOf(boxer.boxAll(((Tuple) value).toList(), JavaType.OBJECT));
            case FROZEN_LIST, FROZEN_SET, FROZEN_MAP -> FrozenCollections.box(boxer, value, declared);
            case FROZEN_ENTRY -> boxer.entry((Map.Entry<?, ?>) value, declared);
            case ARRAY -> JavaArrays.box(boxer, value, declared);
            case BUFFER -> Buffers.box(boxer, (Buffer) value);
            case THROWABLE -> Exceptions.box(boxer.inOrder(), (Throwable) value);
            case FUTURE -> Futures.box(boxer, (CompletionStage<?>) value, declared);
            case ADAPTED -> boxAdapted(boxer, value);
            case BY_VALUE -> Copies.box(boxer.copying(Copying.BY_VALUE), value, declared);
            case FORBIDDEN -> throw Gate.refusalOf(value.getClass());
            case REFERENCE -> {
                NdArray array = boxer.marshaller.dialect().backend().toNdArray(value);
                yield array != null ? boxWireValue(boxer, array) : boxLive(boxer, value, declared);
            }
        };
    }

    @Override
    public @Nullable Object unbox(Unboxer unboxer, Object node, JavaType declared) {
        if (node instanceof Tagged tagged) {
            return unboxTag(unboxer, tagged, declared);
        } else if (node instanceof List<?> items) {
            return FrozenCollections.guard(unboxer, FrozenCollections.unboxList(unboxer, items, declared));
        } else if (node instanceof Tuple tuple) {
            return FrozenCollections.unboxTuple(unboxer, tuple, declared);
        } else if (node instanceof Map<?, ?> entries) {
            return FrozenCollections.guard(unboxer, FrozenCollections.unboxPlainMap(unboxer, entries, declared));
        }
        return node instanceof NdArray array ? unboxNdArray(unboxer, array, declared) : node;
    }

    @Override
    public Object copy(Boxer boxer, Object value, JavaType declared) {
        return Copies.box(boxer, value, declared);
    }

    @Override
    public Object convert(Unboxer unboxer, Object value, JavaType declared) {
        return Conversions.convert(unboxer, value, declared);
    }

    private static @Nullable Object unboxTag(Unboxer unboxer, Tagged node, JavaType declared) {
        Object value = node.value();
        return switch (node.tag()) {
            case Tags.RECORD, Tags.ENUM -> Records.unbox(unboxer, node, declared);
            case Tags.CONTENTS, Tags.STREAM, Tags.TABLE -> Classless.unbox(unboxer, node, declared);
            case Tags.RECORDS -> FrozenCollections.unboxColumns(unboxer, Expect.list(value, 2), declared);
            case Tags.ARRAY -> JavaArrays.unbox(unboxer, Expect.list(value, 3), declared);
            case Tags.BUFFER -> Buffers.unbox(unboxer, Expect.list(value, 4));
            case Tags.DECIMAL -> new Decimal(Expect.string(value)).readAs(declared.boxed());
            case Tags.CAST -> Casts.unbox(unboxer, node, declared);
            case Tags.SAME -> unboxer.slots().mentionedAgain(value);
            case Tags.SHARED -> FrozenCollections.unboxShared(unboxer, Expect.list(value, 2), declared);
            case Tags.VALUE ->
                Conversions.inZone(unboxJdkValue(unboxer, Expect.list(value, 2)), Expect.list(value), declared);
            case Tags.CLASS ->
                JavaArrays.requireType(unboxer, Expect.string(value), declared.argumentOf(Class.class, 0));
            case Tags.MEMBER -> unboxMember(unboxer, Expect.list(value, 4));
            case Tags.OPTIONAL -> Optional.ofNullable(unboxer.unbox(value, declared.argumentOf(Optional.class, 0)));
            case Tags.SET ->
                FrozenCollections.guard(unboxer, FrozenCollections.unboxSet(unboxer, Expect.list(value), declared));
            case Tags.MAP ->
                FrozenCollections.guard(unboxer, FrozenCollections.unboxMap(unboxer, Expect.list(value), declared));
            case Tags.ENTRY -> FrozenCollections.unboxEntry(unboxer, Expect.list(value, 2), declared);
            case Tags.IMMUTABLE -> Immutables.unbox(unboxer, Expect.list(value, 2), declared);
            case Tags.EITHER -> Immutables.unboxEither(unboxer, Expect.list(value, 3), declared);
            case Tags.OBJECT, Tags.LATER, Tags.WITH_LATER, Tags.COLLECTION, Tags.STATE ->
                Copies.unbox(unboxer, node, declared);
            case Tags.ADAPTED -> unboxAdapted(unboxer, Expect.list(value, 2));
            case Tags.THROWN -> Exceptions.unbox(unboxer, Expect.list(value, 1));
            case Tags.FUTURE, Tags.DONE, Tags.FAILED -> Futures.unbox(unboxer, node, declared);
            default -> Expect.as(Object.class, Scalars.unbox(node));
        };
    }

    private static Object boxLive(Boxer boxer, Object value, JavaType declared) {
        Import state = boxer.copying == Copying.SNAPSHOT ? null : boxer.marshaller.stateOf(value);
        if (state != null) {
            return Tags.of(Tags.EXTENSION, boxer.export(value, declared), boxer.home(state));
        }
        return Copies.applies(boxer.copying, value.getClass(), declared)
                ? Copies.box(boxer, value, declared)
                : Immutables.box(boxer, value, declared);
    }

    private static Object boxWireValue(Boxer boxer, Object value) {
        if (value instanceof NdArray array) {
            boxer.addWeight(array.size() * array.dtype().itemSize());
            return boxer.purpose() == Boxer.Purpose.ONE_WAY ? array.copy() : array;
        }
        return value;
    }

    /** An array becomes the backend's type wherever that may be what is declared. */
    private static Object unboxNdArray(Unboxer unboxer, NdArray array, JavaType declared) {
        if (declared.raw().isArray() || declared.raw().isPrimitive()) {
            return array;
        }
        if (declared.raw() == Object.class && unboxer.marshaller.isPeerUntyped() && ArrayItems.isBoxless(array)) {
            return ArrayItems.at(array, 0);
        }
        try {
            Object own = DeferredBackend.deliver(array, unboxer.marshaller.dialect());
            if (own instanceof NdArray && unboxer.wantsJdkType(declared)) {
                return Objects.requireNonNull(unboxer.fit(array, JavaType.of((Type) ArrayItems.typeThatHolds(array))));
            }
            return declared.raw().isInstance(own) ? own : array;
        } catch (IllegalArgumentException e) {
            if (declared.raw() == NdArray.class) {
                return array;
            }
            throw new RefusedException("the array backend refuses it: " + e.getMessage(), e, false);
        }
    }

    private static Object unboxMember(Unboxer unboxer, List<?> parts) {
        if (!unboxer.marshaller.types.options.trustsPeers()) {
            throw Gate.refusalOf(Member.class);
        }
        return MemberNames.read(parts, name -> JavaArrays.requireType(unboxer, name, JavaType.ANY));
    }

    private static Tagged boxClass(Boxer boxer, Class<?> type, JavaType declared) {
        KnownTypes known = boxer.marshaller.types.known;
        Class<?> namesake =
                boxer.marshaller.runsMethodsOfValues() ? Classes.named(type.getTypeName(), known::find) : null;
        if (namesake != null && namesake != type) {
            // Its name would come back as another loader's class.
            return boxer.export(type, declared);
        }
        known.addSent(type);
        return new Tagged(Tags.CLASS, type.getTypeName());
    }

    private static Tagged boxJdkValue(Boxer boxer, Object value, JavaType declared) {
        ValueForm form = Objects.requireNonNull(JdkValues.of(value.getClass()));
        Object local = boxer.marshaller.isPeerUntyped() ? Times.ofSql(value) : null;
        try {
            return local == null
                    ? Tags.of(Tags.VALUE, form.kind(), form.write(value))
                    : Tags.of(Tags.VALUE, form.kind(), form.write(value), local.toString());
        } catch (RefusedException hasNoForm) {
            // A path inside a zip file means nothing elsewhere, but works where it is.
            if (boxer.marshaller.runsMethodsOfValues() && boxer.copying == Copying.NONE) {
                return boxer.export(value, declared);
            }
            throw hasNoForm;
        }
    }

    private static Object unboxJdkValue(Unboxer unboxer, List<?> parts) {
        ValueForm form = JdkValues.named(Expect.string(parts.get(0)));
        if (form == null) {
            throw new RefusedException(
                    "values of kind " + PeerText.printable(parts.get(0)) + " are unknown to the receiver");
        }
        Object value = form.read(parts.get(1));
        if (unboxer.borrows() && JdkValues.isMutableKind(form.kind())) {
            unboxer.slots().watch(new Slots.Watched(value, form, form.write(value)));
        }
        return value;
    }

    private static Tagged boxAdapted(Boxer boxer, Object value) {
        Adapter<?, ?> adapter = boxer.marshaller.types.options.adapters().stream()
                .filter(candidate -> candidate.type().isInstance(value))
                .findFirst()
                .orElseThrow();
        return Tags.of(
                Tags.ADAPTED,
                adapter.type().getName(),
                boxer.inOrder().copy(adapter.write(value), JavaType.of(adapter.form()), Copying.BY_VALUE));
    }

    private static Object unboxAdapted(Unboxer unboxer, List<?> parts) {
        String name = Expect.string(parts.get(0));
        for (Adapter<?, ?> adapter : unboxer.marshaller.types.options.adapters()) {
            if (adapter.type().getName().equals(name)) {
                return adapter.read(unboxer.unboxCopy(parts.get(1), JavaType.of(adapter.form()), Copying.BY_VALUE));
            }
        }
        throw new RefusedException(
                "the receiver has no adapter for " + PeerText.printable(name) + "; give both peers one");
    }
}
