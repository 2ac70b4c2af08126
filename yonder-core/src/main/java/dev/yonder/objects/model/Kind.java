package dev.yonder.objects.model;

import dev.yonder.api.RemoteEnum;
import dev.yonder.api.RemoteRecord;
import dev.yonder.objects.changes.Lent;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.Generated;
import dev.yonder.objects.types.MemberNames;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.Buffer;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/** How the instances of a class cross: the rows of the boxing table. */
public enum Kind {
    SCALAR,
    /** The wire format has it: arrays with a shape, spaces, graphs. */
    WIRE,
    JDK_VALUE,
    CLASS,
    /** A method, constructor or field, between trusted peers. */
    MEMBER,
    ENUM,
    RECORD,
    STAND_IN,
    OPTIONAL,
    TUPLE,
    FROZEN_LIST,
    FROZEN_SET,
    FROZEN_MAP,
    FROZEN_ENTRY,
    ARRAY,
    BUFFER,
    THROWABLE,
    FUTURE,
    ADAPTED,
    BY_VALUE,
    FORBIDDEN,
    REFERENCE;

    /** The JDK's collections that cannot change, as opposed to its unmodifiable views of ones that can. */
    private static final List<String> FROZEN = List.of(
            "java.util.ImmutableCollections$",
            "java.util.Collections$Empty",
            "java.util.Collections$Singleton",
            "java.util.Collections$CopiesList",
            "java.util.KeyValueHolder",
            "jdk.internal.util.NullableKeyValueHolder");

    private static final Set<Class<?>> SCALARS = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            Complex.class,
            Decimal.class);

    public static boolean isScalar(Class<?> type) {
        return SCALARS.contains(type);
    }

    /** False for the classes that nothing can extend. */
    public boolean mayBeProxy() {
        return this != SCALAR && this != ENUM && this != RECORD && this != ARRAY;
    }

    static Kind of(Class<?> type, ObjectOptions options) {
        if (options.adapters().stream().anyMatch(adapter -> adapter.type().isAssignableFrom(type))) {
            return ADAPTED;
        }
        if (isScalar(type)) {
            return SCALAR;
        }
        if (type == Class.class) {
            return CLASS;
        }
        if (Gate.isForbidden(type) && !options.trustsPeers()) {
            return FORBIDDEN;
        }
        if (MemberNames.covers(type)) {
            return MEMBER;
        }
        if (type.isArray()) {
            return ARRAY;
        }
        if (Enum.class.isAssignableFrom(type)) {
            return ENUM;
        }
        if (Throwable.class.isAssignableFrom(type)) {
            return THROWABLE;
        }
        if (CompletionStage.class.isAssignableFrom(type)) {
            return FUTURE;
        }
        if ((options.isByValue(Generated.sourceOf(type)) || options.isByValue(StateForms.familyOf(type)))
                && ofLibrary(type) == REFERENCE) {
            return BY_VALUE;
        }
        return Classes.isJdk(type) ? ofJdk(type) : ofLibrary(type);
    }

    private static Kind ofJdk(Class<?> type) {
        if (type == Optional.class) {
            return OPTIONAL;
        }
        if (Buffer.class.isAssignableFrom(type)) {
            return BUFFER;
        }
        if (type == AbstractMap.SimpleImmutableEntry.class || FROZEN.stream().anyMatch(type.getName()::startsWith)) {
            return frozen(type);
        }
        return JdkValues.of(type) != null ? JDK_VALUE : REFERENCE;
    }

    private static Kind ofLibrary(Class<?> type) {
        if (type == Tuple.class) {
            return TUPLE;
        }
        if (type == RemoteRecord.class || type == RemoteEnum.class) {
            return STAND_IN;
        }
        if (type.getNestHost() == Frozen.class || type.getNestHost() == Lent.class) {
            return frozen(type);
        }
        if (NdArray.class.isAssignableFrom(type) || type.getName().startsWith("dev.yonder.wire.")) {
            return WIRE;
        }
        return type.isRecord() ? RECORD : REFERENCE;
    }

    private static Kind frozen(Class<?> type) {
        if (List.class.isAssignableFrom(type)) {
            return FROZEN_LIST;
        }
        if (Set.class.isAssignableFrom(type)) {
            return FROZEN_SET;
        }
        if (Map.class.isAssignableFrom(type)) {
            return FROZEN_MAP;
        }
        return Map.Entry.class.isAssignableFrom(type) ? FROZEN_ENTRY : REFERENCE;
    }
}
