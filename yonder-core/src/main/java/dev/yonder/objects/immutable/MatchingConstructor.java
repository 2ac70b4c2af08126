package dev.yonder.objects.immutable;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A public constructor that takes one argument for each field, as the canonical one of a record does. It may also take
 * fewer, and work out the other fields.
 *
 * @param parts for each parameter, the index of its field in the class's layout
 * @param isExact whether each field is known to get its argument unchanged
 */
record MatchingConstructor(Constructor<?> constructor, List<Integer> parts, boolean isExact) {
    static @Nullable MatchingConstructor of(Layout layout, ClassCode code) {
        List<Integer> declarationOrder = declarationOrder(layout);
        MatchingConstructor inexact = null;
        for (Constructor<?> constructor : Members.declaredConstructors(layout.type())) {
            if (constructor.getParameterCount() > declarationOrder.size()
                    || !isForAnyone(constructor, layout.type())
                    || !Access.open(constructor)) {
                continue;
            }
            List<AbstractInsnNode> steps = code.bodyOf(constructor).steps();
            if (handsItselfOut(steps)) {
                continue;
            }
            List<Integer> stored = storedParameters(layout, constructor, steps);
            if (takes(constructor, layout, stored) && stored.size() == declarationOrder.size()) {
                return new MatchingConstructor(constructor, stored, true);
            }
            if (takes(constructor, layout, declarationOrder)) {
                inexact = new MatchingConstructor(constructor, declarationOrder, false);
            } else if (takes(constructor, layout, stored)
                    && stored.size() > (inexact == null ? 0 : inexact.parts.size())) {
                inexact = new MatchingConstructor(constructor, stored, false);
            }
        }
        return inexact;
    }

    /** Calls it with {@code values}, which are in the order of the layout. */
    Object construct(@Nullable Object[] values) {
        try {
            return Access.construct(
                    constructor, parts.stream().map(part -> values[part]).toArray());
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            throw new RefusedException(
                    "building a " + Members.owner(constructor).getName() + " failed: " + cause, cause, false);
        }
    }

    /** Kotlin hides the constructor of a value class, and one that takes a value class, behind a method that calls it. */
    private static boolean isForAnyone(Constructor<?> constructor, Class<?> type) {
        return (Modifier.isPublic(constructor.getModifiers()) && !constructor.isSynthetic())
                || Members.publicMethods(type).stream()
                        .anyMatch(method -> method.getName().matches("box-impl|copy-.+")
                                && Arrays.equals(method.getParameterTypes(), constructor.getParameterTypes()));
    }

    /** A layout lists a class's own fields first, and a constructor those of its superclass. */
    private static List<Integer> declarationOrder(Layout layout) {
        return IntStream.range(0, layout.names().size())
                .boxed()
                .sorted(Comparator.comparing(part ->
                        Classes.supertypes(Members.owner(layout.field(part))).size()))
                .toList();
    }

    private static boolean takes(Constructor<?> constructor, Layout layout, List<Integer> parts) {
        return !parts.contains(-1)
                && parts.stream()
                        .map(part -> layout.field(part).getType())
                        .toList()
                        .equals(List.of(constructor.getParameterTypes()));
    }

    /** One that gives {@code this} to other code would announce each copy as a new object. */
    private static boolean handsItselfOut(List<AbstractInsnNode> steps) {
        long ownUses = 1; // The call of the superclass's constructor.
        for (int i = 1; i < steps.size(); i++) {
            int opcode = steps.get(i).getOpcode();
            if (opcode == PUTFIELD || (opcode == GETFIELD && ClassCode.loadsThis(steps.get(i - 1)))) {
                ownUses++;
            }
        }
        return steps.stream().filter(ClassCode::loadsThis).count() > ownUses;
    }

    /** For each parameter, the field that gets it as it is; -1 if none does. */
    private static List<Integer> storedParameters(
            Layout layout, Constructor<?> constructor, List<AbstractInsnNode> steps) {
        Map<Integer, Integer> partByVariable = new HashMap<>();
        for (int part = 0; part < layout.names().size(); part++) {
            partByVariable.put(variableStoredIn(layout.field(part), steps), part);
        }
        for (AbstractInsnNode step : steps) {
            if (step instanceof IincInsnNode increment) {
                partByVariable.remove(increment.var);
            } else if (step instanceof VarInsnNode store
                    && store.getOpcode() >= ISTORE
                    && store.getOpcode() <= ASTORE) {
                partByVariable.remove(store.var);
            }
        }
        List<Integer> parts = new ArrayList<>();
        int variable = 1;
        for (Class<?> parameter : constructor.getParameterTypes()) {
            parts.add(partByVariable.getOrDefault(variable, -1));
            variable += Type.getType(parameter).getSize();
        }
        return parts;
    }

    /** The variable in the only {@code this.field = variable}, which may be checked for null on the way; else -1. */
    private static int variableStoredIn(Field field, List<AbstractInsnNode> steps) {
        int[] stores = IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).getOpcode() == PUTFIELD && ClassCode.uses(steps.get(i), field))
                .toArray();
        if (stores.length != 1) {
            return -1;
        }
        int at = stores[0] - 1;
        at -= steps.get(at).getOpcode() == CHECKCAST ? 1 : 0;
        if (steps.get(at) instanceof MethodInsnNode call && call.name.matches("requireNonNull|checkNotNull")) {
            at -= steps.get(at - 1).getOpcode() == LDC ? 2 : 1;
        }
        return steps.get(at) instanceof VarInsnNode load
                        && load.getOpcode() >= ILOAD
                        && load.getOpcode() <= ALOAD
                        && ClassCode.loadsThis(steps.get(at - 1))
                ? load.var
                : -1;
    }
}
