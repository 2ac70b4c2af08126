package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import dev.yonder.objects.jdk.CheckedClasses;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.PlainGetters;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the fields that some code could use on a proxy, and for each either has it copied or refuses the class. */
final class FieldAudit {
    private static final Set<String> VALUE_TYPES = Set.of(
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Double",
            "java.lang.Float",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Short",
            "java.lang.String",
            "java.math.BigDecimal",
            "java.math.BigInteger",
            "java.net.URI",
            "java.nio.charset.Charset",
            "java.util.Currency",
            "java.util.Locale",
            "java.util.Optional",
            "java.util.OptionalDouble",
            "java.util.OptionalInt",
            "java.util.OptionalLong",
            "java.util.UUID",
            "java.util.regex.Pattern");

    private final Supertypes supertypes;
    private final ClassFiles files;
    private final UseFinder uses;
    private final ProxyFlow flow;

    FieldAudit(Supertypes supertypes, Overrides overrides, ClassFiles files) {
        this.supertypes = supertypes;
        this.files = files;
        this.uses = new UseFinder(supertypes, files);
        this.flow = new ProxyFlow(overrides, files, uses);
    }

    /** Returns the fields in the same order in every JVM, or throws {@link CannotSubclassException}. */
    List<Field> fieldsToCopy() {
        List<Field> carried = new ArrayList<>();
        boolean stateful = false;
        for (int i = supertypes.classes.size() - 1; i >= 0; i--) {
            Class<?> c = supertypes.classes.get(i);
            if (CheckedClasses.contains(c)) {
                continue;
            }
            for (Field field : instanceFields(c)) {
                stateful = true;
                String exposure = exposure(field);
                if (exposure != null) {
                    carried.add(copyOrRefuse(field, exposure));
                }
            }
            if (stateful || hasFinalMethods(c)) {
                new HazardAudit(files, flow).refuseAnyIn(files.require(c));
            }
        }
        return List.copyOf(carried);
    }

    /** Sorted by name. This runs for a program's first proxy, where each lambda takes milliseconds to link. */
    private static Collection<Field> instanceFields(Class<?> c) {
        Map<String, Field> fields = new TreeMap<>();
        for (Field field : Members.declaredFields(c)) {
            if (!Modifier.isStatic(field.getModifiers())) {
                fields.put(field.getName(), field);
            }
        }
        return fields.values();
    }

    private static boolean hasFinalMethods(Class<?> c) {
        for (Method method : Members.declaredMethods(c)) {
            if ((method.getModifiers() & (ACC_FINAL | ACC_STATIC)) == ACC_FINAL) {
                return true;
            }
        }
        return false;
    }

    /** Says how a field of the proxy could be used, or returns null if it cannot. */
    private @Nullable String exposure(Field field) {
        MemberRef member = MemberRef.of(field);
        if (Modifier.isPublic(field.getModifiers())) {
            return "any code can use the public field " + member;
        }
        ClassFile owner = files.require(Members.owner(field));
        if (!owner.declares(member)) {
            return null; // added by an agent, so no code in the class files uses it
        }
        List<MemberUse> all = uses.onProxy(owner, member, field.getModifiers());
        if (all == null) {
            return "its package cannot be listed, so unseen code there might use the field " + member;
        }
        for (MemberUse use : all) {
            String culprit = flow.culprit(use.site.method, use.operand(0));
            if (culprit != null) {
                return culprit + (use.opcode == PUTFIELD ? " writes" : " reads") + " the field " + member + " directly";
            }
        }
        return null;
    }

    private Field copyOrRefuse(Field field, String exposure) {
        String obstacle;
        if (!Modifier.isFinal(field.getModifiers())) {
            obstacle = "it is not final";
        } else if (Access.whyUnsettable(field) != null) {
            obstacle = Access.whyUnsettable(field);
        } else if (!isValueOrInterface(field.getType())) {
            obstacle = field.getType().getTypeName() + " is neither an immutable value nor an interface";
        } else if (!Modifier.isPublic(field.getModifiers()) && !hasGetter(field)) {
            obstacle = "no public method simply returns it";
        } else if (!field.trySetAccessible()) {
            obstacle = "its package is not open to Yonder";
        } else {
            return field;
        }
        throw new CannotSubclassException(
                exposure + ", and a proxy cannot hold a copy of that field because " + obstacle);
    }

    private static boolean isValueOrInterface(Class<?> type) {
        return type.isPrimitive()
                || type.isInterface()
                || type.isEnum()
                || type.isRecord()
                || VALUE_TYPES.contains(type.getName())
                || (type.getPackageName().equals("java.time") && !type.isArray() && type != Clock.class);
    }

    /** The owner shows any peer a field that one of its public methods simply returns. */
    private boolean hasGetter(Field field) {
        for (Method method : Members.methods(supertypes.type)) {
            if (PlainGetters.returns(method, field)) {
                return true;
            }
        }
        return false;
    }
}
