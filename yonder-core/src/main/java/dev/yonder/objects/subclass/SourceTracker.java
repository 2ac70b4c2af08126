package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import dev.yonder.objects.subclass.TrackedValue.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Tells ASM's analyzer where each reference in one method comes from, and records that in its {@link MethodFacts}. */
final class SourceTracker extends Interpreter<TrackedValue> {
    /** Gives the size of each instruction's result, without looking at the operands. */
    private static final BasicInterpreter SIZES = new BasicInterpreter();

    private final MethodFacts facts;
    private final Supertypes supertypes;
    private int nextParameter;

    private SourceTracker(MethodFacts facts, Supertypes supertypes) {
        super(ASM9);
        this.facts = facts;
        this.supertypes = supertypes;
    }

    static void run(MethodFacts facts, Supertypes supertypes) throws AnalyzerException {
        new Analyzer<>(new SourceTracker(facts, supertypes)) {
            @Override
            protected Frame<TrackedValue> newFrame(int locals, int stack) {
                return new ClassCheckFrame(locals, stack);
            }
        }.analyze(facts.method.owner(), facts.code);
    }

    @Override
    public TrackedValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return facts.parameters.get(nextParameter++);
    }

    /** ASM asks this for a void result, an unset local (with no type), a declared result and a caught exception. */
    @Override
    public @Nullable TrackedValue newValue(@Nullable Type type) {
        if (type == null) {
            return TrackedValue.HARMLESS;
        }
        return type.getSort() == Type.VOID ? null : TrackedValue.UNKNOWN;
    }

    @Override
    public TrackedValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        Object constant = instruction instanceof LdcInsnNode load ? load.cst : null;
        if (constant instanceof Type) {
            return new TrackedValue(Kind.CLASS, Set.of(), TrackedValue.NO_LOCAL);
        } else if (constant instanceof ConstantDynamic dynamic) {
            return unknown(Type.getType(dynamic.getDescriptor()));
        }
        return result(instruction, List.of(), SIZES.newOperation(instruction));
    }

    @Override
    public TrackedValue copyOperation(AbstractInsnNode instruction, TrackedValue value) {
        boolean loadsObject = instruction.getOpcode() == ALOAD && value.kind == Kind.OBJECT;
        return loadsObject ? value.about(((VarInsnNode) instruction).var) : value;
    }

    @Override
    public TrackedValue unaryOperation(AbstractInsnNode instruction, TrackedValue value) throws AnalyzerException {
        if (instruction.getOpcode() == CHECKCAST) {
            Type type = Type.getObjectType(((TypeInsnNode) instruction).desc);
            return supertypes.fits(type) ? value : unknown(type);
        }
        return result(instruction, List.of(value), SIZES.unaryOperation(instruction, null));
    }

    @Override
    public TrackedValue binaryOperation(AbstractInsnNode instruction, TrackedValue first, TrackedValue second)
            throws AnalyzerException {
        if (instruction.getOpcode() == AALOAD) {
            return first.kind == Kind.HARMLESS_ARRAY ? first : TrackedValue.UNKNOWN;
        }
        return result(instruction, List.of(first, second), SIZES.binaryOperation(instruction, null, null));
    }

    @Override
    public TrackedValue ternaryOperation(AbstractInsnNode store, TrackedValue a, TrackedValue b, TrackedValue c) {
        return TrackedValue.HARMLESS;
    }

    @Override
    public TrackedValue naryOperation(AbstractInsnNode instruction, List<? extends TrackedValue> operands) {
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            MemberUse lambda = facts.usesByInstruction.get(dynamic);
            if (lambda == null) {
                return unknown(Type.getReturnType(dynamic.desc));
            }
            // A lambda or method reference counts as a call, with what it captures and then anything at all.
            List<TrackedValue> passed = new ArrayList<>(operands);
            if (lambda.target.isConstructor()) {
                passed.add(0, TrackedValue.HARMLESS);
            }
            for (Type later : ((Type) dynamic.bsmArgs[2]).getArgumentTypes()) {
                passed.add(unknown(later));
            }
            result(dynamic, passed, null);
            return TrackedValue.HARMLESS;
        }
        TrackedValue result = result(instruction, operands, null);
        if (instruction instanceof MethodInsnNode call) {
            if (call.getOpcode() != INVOKESTATIC && (call.name + call.desc).equals("getClass()Ljava/lang/Class;")) {
                return new TrackedValue(Kind.CLASS, operands.get(0).sources, operands.get(0).local);
            }
            boolean isEquals = call.name.equals("equals") && call.desc.endsWith(")Z") && call.owner.startsWith("java/");
            if (isEquals && operands.size() == 2) {
                return TrackedValue.comparing(operands.get(0), operands.get(1));
            }
        }
        return result;
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, TrackedValue value, TrackedValue expected) {
        if (instruction.getOpcode() == ARETURN) {
            facts.returned.addAll(value.sources);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Most values have not changed.
    public TrackedValue merge(TrackedValue known, TrackedValue other) {
        return known == other ? known : known.merge(other);
    }

    /** Records the operands if the instruction uses a member. The last visit sees every path to it, so it wins. */
    private TrackedValue result(
            AbstractInsnNode instruction, List<? extends TrackedValue> operands, @Nullable BasicValue plain) {
        MemberUse use = facts.usesByInstruction.get(instruction);
        if (use == null) {
            return plain != null && plain.getSize() == 2 ? TrackedValue.WIDE : TrackedValue.HARMLESS;
        }
        use.operands = new ArrayList<>();
        for (TrackedValue operand : operands) {
            use.operands.add(operand.sources);
        }
        Type type = Type.getType(use.target.descriptor());
        return TrackedValue.of(use.target.isMethod() ? type.getReturnType() : type, use, supertypes);
    }

    private TrackedValue unknown(Type type) {
        return TrackedValue.of(type, ValueSource.Foreign.ANYTHING, supertypes);
    }
}
