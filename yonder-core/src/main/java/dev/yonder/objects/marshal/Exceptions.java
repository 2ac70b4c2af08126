package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.subclass.FixedMessage;
import dev.yonder.objects.thrown.Throwables;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Exceptions as values. */
public final class Exceptions {
    public static final JavaType TYPE = JavaType.of(Throwable.class);

    private Exceptions() {}

    static Tagged box(Boxer boxer, Throwable thrown) {
        // One that is built anew from its table may answer its own methods differently.
        return box(boxer, thrown, boxer.marshaller.runsMethodsOfValues() && boxer.copying != Copying.SNAPSHOT);
    }

    /** Boxes a callback's exception so that, if the peer passes it back, the very same one arrives here. */
    public static Tagged boxReturnable(Boxer boxer, Throwable thrown) {
        return box(boxer, thrown, true);
    }

    private static Tagged box(Boxer boxer, Throwable thrown, boolean returnable) {
        return returnable && boxer.marshaller.origins.get(thrown) == null
                ? Tags.of(Tags.THROWN, write(boxer, thrown), boxer.export(thrown, new Object(), JavaType.OBJECT))
                : Tags.of(Tags.THROWN, write(boxer, thrown));
    }

    /** Whether {@code node} stands for an exception that was thrown here, whose trace is whole already. */
    private static boolean isHomecoming(@Nullable Object node) {
        return node instanceof Export.Returned
                || (node instanceof Tagged tagged
                        && tagged.value() instanceof List<?> parts
                        && parts.get(0) instanceof Map<?, ?> entry
                        && entry.get("home") != null);
    }

    /** Unboxes a value that has to be an exception. */
    public static Throwable unboxAny(Unboxer unboxer, @Nullable Object node) {
        return Expect.as(Throwable.class, unboxer.unbox(node, TYPE));
    }

    /** What a call to {@code peer} threw, with this thread's frames after the peer's. It may be no more than a {@code failure}. */
    public static Throwable thrownBy(Unboxer unboxer, @Nullable Object node, @Nullable Failure failure, String peer) {
        Throwable thrown = node == null && failure != null
                ? new RuntimeException(PeerText.printable(failure.type() + ": " + failure.message()))
                : unboxAny(unboxer, node);
        if (!isHomecoming(node)) {
            Throwables.joinTraces(thrown, peer);
        }
        return thrown;
    }

    static Throwable unbox(Unboxer unboxer, List<?> parts) {
        Throwable thrown = Throwables.read(parts.get(0), new Throwables.FieldReader() {
            @Override
            public @Nullable Object unbox(@Nullable Object boxed, Type declared) {
                return unboxer.unboxCopy(boxed, JavaType.of(declared), Copying.CONTAINERS);
            }

            @Override
            public @Nullable Object unboxField(@Nullable Object boxed, Type declared, Class<?> owner) {
                LocalTypes types = unboxer.marshaller.types;
                if (boxed != null && types.known.find(owner.getName()) != owner) {
                    requireSafe(types, declared, owner, new HashSet<>());
                }
                return unbox(boxed, declared);
            }

            @Override
            public @Nullable Class<?> findClass(String name) {
                return unboxer.marshaller.types.known.findException(name);
            }
        });
        if (parts.size() > 1 && parts.get(1) instanceof Import original) {
            unboxer.marshaller.origins.put(
                    thrown, new Marshaller.ExceptionOrigin(original, thrown.getSuppressed().length));
        }
        return thrown;
    }

    /**
     * A peer may name any exception, and must not get other classes built or made known by way of its fields. An enum's
     * constants are only looked up, and the records of the exception's own package count as parts of it.
     */
    private static void requireSafe(LocalTypes types, Type declared, Class<?> owner, Set<Class<?>> seen) {
        for (Class<?> type : JavaType.of(declared).classes()) {
            if (!seen.add(type) || type.isEnum() || isKnownOrPlain(types, type)) {
                continue;
            }
            if (!type.isRecord() || !type.getPackageName().equals(owner.getPackageName())) {
                throw new RefusedException(type.getName() + " is not a known type; call allow(" + type.getSimpleName()
                        + ".class) on the receiver's builder");
            }
            for (RecordComponent component : type.getRecordComponents()) {
                requireSafe(types, component.getGenericType(), owner, seen);
            }
        }
    }

    private static boolean isKnownOrPlain(LocalTypes types, Class<?> type) {
        boolean isPlainJdkType = Classes.isJdk(type)
                && (type.isPrimitive()
                        || type.isAssignableFrom(Long.class)
                        || type.getPackageName().equals("java.util")
                        || Gate.isAlwaysShown(type)
                        || types.kindOf(type) != Kind.REFERENCE);
        return isPlainJdkType || Throwable.class.isAssignableFrom(type) || types.known.find(type.getName()) == type;
    }

    private static Map<String, @Nullable Object> write(Boxer boxer, Throwable thrown) {
        boxer.marshaller.types.known.addSent(FixedMessage.realClassOf(thrown));
        return Throwables.write(thrown, new Throwables.FieldWriter() {
            @Override
            public @Nullable Object box(@Nullable Object value, Type declared) {
                return boxer.copying(Copying.CONTAINERS).box(value, JavaType.of(declared));
            }

            @Override
            public @Nullable Object boxPrivate(@Nullable Object value, Type declared) {
                boolean trusted = boxer.marshaller.types.options.trustsPeers();
                return boxer.copying(Copying.CONTAINERS)
                        .showing(trusted ? Boxer.Reach.MEMBERS : Boxer.Reach.NOTHING)
                        .box(value, JavaType.of(declared));
            }

            @Override
            public Throwables.@Nullable Homecoming homecoming(Throwable copy) {
                Marshaller.ExceptionOrigin origin = boxer.marshaller.origins.get(copy);
                return origin == null
                        ? null
                        : new Throwables.Homecoming(boxer.home(origin.original()), origin.suppressed());
            }
        });
    }
}
