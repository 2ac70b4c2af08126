package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The members that one method uses and, once somebody asks, where its operands and results come from. */
final class MethodFacts {
    final MemberRef method;
    final int access;
    final MethodNode code;

    /** The value of each parameter; {@code this} counts as the first. */
    final List<TrackedValue> parameters = new ArrayList<>();

    final Map<AbstractInsnNode, MemberUse> usesByInstruction = new LinkedHashMap<>();
    final Set<ValueSource> returned = new LinkedHashSet<>();
    boolean hasInstanceof;
    private final Supertypes supertypes;
    private boolean analyzed;

    MethodFacts(MemberRef method, MethodNode code, Supertypes supertypes) {
        this.method = method;
        this.access = code.access;
        this.code = code;
        this.supertypes = supertypes;
        // Only Java serialization runs that method, and it never yields a proxy.
        this.analyzed = method.name().equals("$deserializeLambda$");
        if (method.isConstructor()) {
            parameters.add(TrackedValue.HARMLESS); // No constructor runs on a proxy.
        } else if (!isStatic()) {
            addParameter(Type.getObjectType(method.owner()));
        }
        for (Type type : Type.getArgumentTypes(method.descriptor())) {
            addParameter(type);
        }
        for (AbstractInsnNode instruction : code.instructions) {
            int opcode = instruction.getOpcode();
            hasInstanceof |= opcode == INSTANCEOF;
            if (instruction instanceof FieldInsnNode field) {
                addUse(field, opcode, new MemberRef(field.owner, field.name, field.desc));
            } else if (instruction instanceof MethodInsnNode call) {
                addUse(call, opcode, new MemberRef(call.owner, call.name, call.desc));
            } else if (instruction instanceof InvokeDynamicInsnNode lambda
                    && lambda.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
                Handle body = (Handle) lambda.bsmArgs[1];
                addUse(lambda, opcodeOf(body), new MemberRef(body.getOwner(), body.getName(), body.getDesc()));
            }
        }
    }

    private void addParameter(Type type) {
        parameters.add(TrackedValue.of(type, new ValueSource.Parameter(this, parameters.size()), supertypes));
    }

    private void addUse(AbstractInsnNode instruction, int opcode, MemberRef target) {
        usesByInstruction.put(instruction, new MemberUse(this, opcode, target));
    }

    private static int opcodeOf(Handle method) {
        return switch (method.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKESPECIAL, H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            default -> INVOKEVIRTUAL;
        };
    }

    /** Fills in {@link #returned} and the operands of each use. */
    void analyze() {
        if (!analyzed) {
            analyzed = true;
            try {
                SourceTracker.run(this, supertypes);
            } catch (AnalyzerException e) {
                throw CannotSubclassException.notUnderstood(method.owner(), e);
            }
        }
    }

    Collection<MemberUse> uses() {
        return usesByInstruction.values();
    }

    /** The sources of {@code this}. */
    Set<ValueSource> receiver() {
        return isStatic() ? Set.of() : parameters.get(0).sources;
    }

    boolean isStatic() {
        return (access & ACC_STATIC) != 0;
    }
}
