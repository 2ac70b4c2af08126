package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Patch;
import dev.yonder.objects.jdk.StateForm;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The states of the JDK's objects that have a {@link StateForm}. Each crosses as {@code [length, start, elements, ...]}. */
public final class States {
    private States() {}

    /** Returns the header of an object's form, or null if it has none. */
    public static @Nullable List<?> headerOf(LocalTypes types, Object object) {
        return StateForms.headerOf(object, enums(types));
    }

    /** Refuses a header that names a class which has nothing to do with {@code expected}. */
    public static void requireRelated(List<?> header, Class<?> expected) {
        Class<?> named = StateForms.classOf(header);
        if (!expected.isAssignableFrom(named) && !named.isAssignableFrom(expected)) {
            throw new RefusedException(
                    "a " + named.getName() + " arrived where " + expected.getName() + " is declared");
        }
    }

    /** Returns a copy as {@code [slot, header, state]}; or null if it has no form, or is to be copied otherwise. */
    static @Nullable Tagged boxCopy(Boxer boxer, Object value, JavaType declared) {
        LocalTypes types = boxer.marshaller.types;
        boolean isContainer = value instanceof Collection || value instanceof Map;
        boolean isDeclared = StateForms.isMirrored(declared.raw());
        // A snapshot shows no more than the declared type does.
        boolean mayShow = isDeclared || boxer.copying != Copying.SNAPSHOT || types.options.trustsPeers();
        boolean isUntyped = boxer.marshaller.isPeerUntyped();
        boolean hasOtherCopy = isContainer && (isUntyped || !isDeclared || value instanceof PriorityQueue);
        List<?> header = mayShow && !hasOtherCopy ? headerOf(types, value) : null;
        if (header == null || isUntyped) {
            return header == null ? null : boxer.export(value, declared);
        }
        StateForm form = open(types, header);
        Long slot = boxer.slots().assign(value);
        return Tags.of(Tags.STATE, slot, header, box(boxer, Patch.whole(form.read(value)), form.elements(declared)));
    }

    static Object unboxCopy(Unboxer unboxer, List<?> parts, JavaType declared) {
        LocalTypes types = unboxer.marshaller.types;
        List<?> header = Expect.list(parts.get(1));
        requireRelated(header, declared.raw());
        String name = StateForms.classOf(header).getName();
        if (!StateForms.isMirrored(declared.raw()) && types.known.find(name) == null) {
            throw Unboxer.unknown(name);
        }
        StateForm form = open(types, header);
        Object copy = form.create(unboxWhole(unboxer, parts.get(2), form, form.elements(declared)));
        unboxer.slots().define(parts.get(0), copy);
        return copy;
    }

    public static StateForm open(LocalTypes types, List<?> header) {
        return StateForms.open(header, enums(types));
    }

    public static List<Object> box(Boxer boxer, Patch patch, IntFunction<JavaType> types) {
        List<Object> parts = new ArrayList<>(List.of(patch.length()));
        for (Patch.Run run : patch.runs()) {
            parts.add(run.start());
            parts.add(
                    run.elements() instanceof Object[] items
                            ? IntStream.range(0, items.length)
                                    .mapToObj(i -> items[i] == StateForm.ABSENT
                                            ? List.of()
                                            : Collections.singletonList(
                                                    boxer.box(items[i], types.apply(run.start() + i))))
                                    .toList()
                            : JavaArrays.boxElements(boxer, run.elements(), JavaType.OBJECT));
        }
        return parts;
    }

    public static Patch unbox(Unboxer unboxer, @Nullable Object node, StateForm form, IntFunction<JavaType> types) {
        List<?> parts = Expect.list(node, 1);
        List<Patch.Run> runs = new ArrayList<>();
        for (int i = 1; i + 1 < parts.size(); i += 2) {
            int start = Expect.index(parts.get(i), Integer.MAX_VALUE);
            if (form.component().isPrimitive()) {
                runs.add(new Patch.Run(start, JavaArrays.primitives(parts.get(i + 1), form.component())));
            } else {
                List<?> nodes = Expect.list(parts.get(i + 1));
                @Nullable Object[] items = (Object[]) Array.newInstance(form.component(), nodes.size());
                for (int j = 0; j < items.length; j++) {
                    List<?> item = Expect.list(nodes.get(j), form.hasGaps() ? 0 : 1);
                    items[j] = item.isEmpty() ? StateForm.ABSENT : unboxer.unbox(item.get(0), types.apply(start + j));
                }
                runs.add(new Patch.Run(start, items));
            }
        }
        return new Patch(Expect.index(parts.get(0), Integer.MAX_VALUE), runs);
    }

    /** Unboxes a whole state. */
    public static Object unboxWhole(
            Unboxer unboxer, @Nullable Object node, StateForm form, IntFunction<JavaType> types) {
        return unbox(unboxer, node, form, types).applyTo(Array.newInstance(form.component(), 0));
    }

    private static Function<String, Class<?>> enums(LocalTypes types) {
        return name -> {
            Class<?> type = types.known.find(name);
            if (type == null || !type.isEnum()) {
                throw Unboxer.unknown(name);
            }
            return type;
        };
    }
}
