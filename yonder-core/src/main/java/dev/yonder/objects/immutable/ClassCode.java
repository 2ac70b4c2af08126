package dev.yonder.objects.immutable;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.yonder.objects.types.Bytecode;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What the methods of a class do, the inherited ones included. The JDK's are left out. */
final class ClassCode {
    private static final Set<String> OF_OBJECT = Set.of("equals", "hashCode", "toString");

    /** Classes whose methods give the same result in every process. Kotlin checks for null through the last. */
    private static final Pattern PURE = Pattern.compile(
            "java/lang/(Object|Class|String|StringBuilder|Integer|Long|Double|Float|Boolean|\\w+Exception)"
                    + "|java/util/Objects|kotlin/jvm/internal/Intrinsics");

    /** By internal name, nearest first. */
    private final Map<String, Class<?>> classes = new LinkedHashMap<>();

    private final List<Body> bodies = new ArrayList<>();

    /** One method, with only the instructions that do something. */
    record Body(Class<?> owner, MethodNode method, List<AbstractInsnNode> steps) {
        boolean isConstructor() {
            return method.name.equals("<init>");
        }

        boolean has(int flag) {
            return (method.access & flag) != 0;
        }

        boolean runsOnInstance() {
            return !has(ACC_STATIC) && !isConstructor();
        }
    }

    private ClassCode() {}

    /** Returns null if a class file cannot be read, as that of a generated class cannot. */
    static @Nullable ClassCode of(Class<?> type) {
        ClassCode code = new ClassCode();
        for (Class<?> owner : Classes.supertypes(type)) {
            if (!Classes.isJdk(owner) && !code.read(owner)) {
                return null;
            }
        }
        return code;
    }

    /** Whether a method locks, is native, finalizes or uses a static variable, all of which tie it to its process. */
    boolean isBoundToProcess() {
        for (Body body : bodies) {
            if (body.has(ACC_NATIVE) || body.method.name.equals("finalize")) {
                return true;
            }
            if (body.runsOnInstance()
                    && (body.has(ACC_SYNCHRONIZED) || body.steps.stream().anyMatch(this::locksOrUsesStaticVariable))) {
                return true;
            }
        }
        return false;
    }

    /** Whether its methods only compute with what they are given, unlike those of a service. */
    boolean isInert() {
        return bodies.stream()
                .filter(Body::runsOnInstance)
                .flatMap(body -> body.steps.stream())
                .allMatch(this::isInert);
    }

    /** Whether it has an {@code equals} that looks further than at identity. */
    boolean comparesContents() {
        Body equals = find("equals", "(Ljava/lang/Object;)Z");
        return equals != null
                && equals.steps.stream()
                        .anyMatch(step -> step instanceof FieldInsnNode
                                || step instanceof TypeInsnNode
                                || (step instanceof MethodInsnNode call && !call.name.equals("equals")));
    }

    /** Whether a public method does nothing but return {@code field}, as the field's own type. */
    boolean hasGetter(Field field) {
        return bodies.stream().anyMatch(body -> isGetter(body, field));
    }

    /** Whether no method could change the array, or the like, that is in {@code field}. */
    boolean leavesUnchanged(Field field) {
        Set<String> getters = new HashSet<>();
        bodies.stream().filter(body -> isGetter(body, field)).forEach(body -> getters.add(body.method.name));
        for (Body body : bodies) {
            boolean touches = body.steps.stream()
                    .anyMatch(step ->
                            uses(step, field) || (step instanceof MethodInsnNode call && getters.contains(call.name)));
            if (touches && !body.isConstructor() && !isGetter(body, field) && !onlyReads(body)) {
                return false;
            }
        }
        return true;
    }

    /** The class's own code of a constructor. */
    Body bodyOf(Constructor<?> constructor) {
        return Objects.requireNonNull(find("<init>", Type.getConstructorDescriptor(constructor)));
    }

    static boolean loadsThis(AbstractInsnNode step) {
        return step.getOpcode() == ALOAD && ((VarInsnNode) step).var == 0;
    }

    static boolean uses(AbstractInsnNode step, Field field) {
        return step instanceof FieldInsnNode use
                && use.name.equals(field.getName())
                && use.desc.equals(Type.getDescriptor(field.getType()));
    }

    private boolean read(Class<?> owner) {
        String name = Type.getInternalName(owner);
        ClassReader reader = Bytecode.read(owner, name);
        if (reader == null) {
            return false;
        }
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        classes.put(name, owner);
        for (MethodNode method : node.methods) {
            List<AbstractInsnNode> steps = new ArrayList<>(List.of(method.instructions.toArray()));
            steps.removeIf(step -> step.getOpcode() < 0);
            bodies.add(new Body(owner, method, steps));
        }
        return true;
    }

    private @Nullable Body find(String name, String descriptor) {
        return bodies.stream()
                .filter(body -> body.method.name.equals(name) && body.method.desc.equals(descriptor))
                .findFirst()
                .orElse(null);
    }

    private boolean isGetter(Body body, Field field) {
        List<AbstractInsnNode> steps = body.steps;
        return body.has(ACC_PUBLIC)
                && body.owner == Members.owner(field)
                && body.method.desc.equals("()" + Type.getDescriptor(field.getType()))
                && steps.size() == 3
                && loadsThis(steps.get(0))
                && steps.get(1).getOpcode() == GETFIELD
                && uses(steps.get(1), field)
                && body.equals(find(body.method.name, body.method.desc));
    }

    /** Compilers and Lombok write these: {@code equals} and its kin, and methods that make a changed copy. */
    private boolean onlyReads(Body body) {
        boolean makesCopy = body.has(ACC_SYNTHETIC)
                || body.steps.stream()
                        .anyMatch(step -> step.getOpcode() == NEW && classes.containsKey(((TypeInsnNode) step).desc));
        return OF_OBJECT.contains(body.method.name)
                || (makesCopy
                        && body.steps.stream()
                                .noneMatch(step -> step.getOpcode() == AALOAD
                                        || (step.getOpcode() >= IASTORE && step.getOpcode() <= SASTORE)));
    }

    private boolean locksOrUsesStaticVariable(AbstractInsnNode step) {
        return switch (step.getOpcode()) {
            case MONITORENTER, PUTSTATIC -> true;
            case GETSTATIC -> isVariable((FieldInsnNode) step);
            default -> false;
        };
    }

    private boolean isVariable(FieldInsnNode read) {
        return classes.containsKey(read.owner)
                && classes.values().stream()
                        .flatMap(owner -> Members.declaredFields(owner).stream())
                        .anyMatch(field -> uses(read, field) && !Modifier.isFinal(field.getModifiers()));
    }

    private boolean isInert(AbstractInsnNode step) {
        if (step instanceof MethodInsnNode call) {
            boolean isOwn = classes.containsKey(call.owner) && call.getOpcode() != INVOKESTATIC;
            return isOwn || PURE.matcher(call.owner).matches();
        } else if (step instanceof InvokeDynamicInsnNode dynamic) {
            return dynamic.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory");
        }
        // An enum's constant, or the instance of a singleton, is of the class that declares it.
        return step.getOpcode() != GETSTATIC || isOfItsOwnClass((FieldInsnNode) step);
    }

    private static boolean isOfItsOwnClass(FieldInsnNode read) {
        return read.desc.equals("L" + read.owner + ";");
    }
}
