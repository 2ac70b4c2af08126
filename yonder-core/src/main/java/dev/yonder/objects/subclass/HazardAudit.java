package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.util.Set;

/** Refuses a class whose code would go wrong on a proxy without naming a field, as through {@code getClass()}. */
final class HazardAudit {
    /** The classes whose methods reach into the fields of their first argument. */
    private static final Set<String> FIELD_ACCESSORS = Set.of(
            "java/lang/invoke/VarHandle",
            "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
            "java/util/concurrent/atomic/AtomicLongFieldUpdater",
            "java/util/concurrent/atomic/AtomicReferenceFieldUpdater",
            "jdk/internal/misc/Unsafe",
            "sun/misc/Unsafe");

    private static final String EQUALS = "equals.(Ljava/lang/Object;)Z";

    private final ClassFiles files;
    private final ProxyFlow flow;

    HazardAudit(ClassFiles files, ProxyFlow flow) {
        this.files = files;
        this.flow = flow;
    }

    void refuseAnyIn(ClassFile superclass) {
        for (MethodFacts body : superclass.bodies()) {
            if (body.method.signature().equals(EQUALS) && demandsExactClass(body)) {
                throw new CannotSubclassException(
                        body.method + " compares classes with getClass(), so a local instance would never equal"
                                + " a proxy; instanceof with getters would work");
            }
        }
        for (ClassFile file : files.nestOf(superclass)) {
            for (MethodFacts body : file.bodies()) {
                if ((body.access & ACC_NATIVE) != 0) {
                    refuse(body, body.receiver(), "is native, so it may use the fields of a proxy, which are empty");
                }
                for (MemberUse use : body.uses()) {
                    check(body, use);
                }
            }
        }
    }

    /** Beside an {@code instanceof}, a look at the argument's class alone is a fast path, as in {@code ArrayList}. */
    private static boolean demandsExactClass(MethodFacts equals) {
        return asksClassOf(equals, 1) && (asksClassOf(equals, 0) || !equals.hasInstanceof);
    }

    private static boolean asksClassOf(MethodFacts body, int parameter) {
        for (MemberUse use : body.uses()) {
            if (isGetClass(use) && use.operand(0).equals(body.parameters.get(parameter).sources)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isGetClass(MemberUse use) {
        return use.opcode != INVOKESTATIC && use.target.name().equals("getClass");
    }

    private void check(MethodFacts body, MemberUse use) {
        String name = use.target.name();
        if (use.opcode == INVOKEVIRTUAL && FIELD_ACCESSORS.contains(use.target.owner())) {
            refuse(body, use.operand(1), "uses the empty fields of a proxy by way of ".concat(use.target.toString()));
        } else if (use.opcode == INVOKESPECIAL && name.equals("clone")) {
            refuse(body, use.operand(0), "would clone the proxy and not the original");
        } else if (isGetClass(use) && use.operand(0).equals(body.receiver())) {
            refuse(body, body.receiver(), "would get the class of the proxy from getClass()");
        } else if (!body.receiver().isEmpty() && isStaticVariable(use)) {
            refuse(body, body.receiver(), "would use the caller's copy of the static field ".concat(name));
        }
    }

    private boolean isStaticVariable(MemberUse use) {
        ClassFile owner = use.opcode == GETSTATIC || use.opcode == PUTSTATIC ? files.declaring(use.target) : null;
        return owner != null && (owner.accessOf(use.target) & (ACC_FINAL | ACC_SYNTHETIC)) == 0;
    }

    private void refuse(MethodFacts body, Set<ValueSource> ifProxy, String problem) {
        String culprit = flow.culprit(body.method, ifProxy);
        if (culprit != null) {
            throw new CannotSubclassException(culprit + " " + problem);
        }
    }
}
