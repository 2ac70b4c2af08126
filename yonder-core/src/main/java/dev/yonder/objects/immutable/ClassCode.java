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
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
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
import org.objectweb.asm.Handle;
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

    /** The JDK's ways to the world outside an object: files, the network, clocks, threads and properties. */
    private static final Pattern OUTSIDE =
            Pattern.compile("java/lang/(System\\.(?!arraycopy|lineSeparator)|Runtime\\.|Thread|Process|Math\\.random).*"
                    + "|java/(io/(File|RandomAccessFile)|nio/(file/Files|channels/)|sql/DriverManager).*"
                    + "|java/net/(URL\\.open|http/|\\w*Socket|InetAddress\\.get(Local|By|All)).*"
                    + "|java/time/(\\w+\\.now|Clock\\.system).*");

    /** Constants of these types behave alike in every process. Kotlin keeps a class's functions in its companion. */
    private static final Pattern HARMLESS_CONSTANT =
            Pattern.compile(".*(Logger|Log|Formatter|Comparator|\\$Companion)");

    /** What the compiler of Kotlin calls, to check for null and to compare. */
    private static final String INTRINSICS = "kotlin/jvm/internal/";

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

    /** Whether a method locks, is native, finalizes, uses the class's static state or reaches outside the process. */
    boolean isBoundToProcess() {
        return bodies.stream().anyMatch(body -> body.has(ACC_NATIVE) || body.method.name.equals("finalize"))
                || instanceCode().stream()
                        .anyMatch(body -> body.has(ACC_SYNCHRONIZED)
                                || body.steps.stream().anyMatch(this::binds));
    }

    /** Whether its methods use nothing static of other classes, outside the JDK, as those of a service would. */
    boolean isSelfContained() {
        return instanceCode().stream().flatMap(body -> body.steps.stream()).noneMatch(this::usesForeignStatic);
    }

    /** Whether it says that deserializing it gives the constant of that process. */
    boolean resolvesToConstant() {
        return find("readResolve", "()Ljava/lang/Object;") != null;
    }

    /** Whether a constructor stores a hash code, which differs between processes if an enum is part of it. */
    boolean storesHashCode() {
        return bodies.stream()
                .filter(Body::isConstructor)
                .flatMap(body -> body.steps.stream())
                .anyMatch(step -> step instanceof MethodInsnNode call && call.name.matches("(?i).*hash(Code)?"));
    }

    /** Whether only constructors set {@code field}, which is private. */
    boolean isSetOnce(Field field) {
        return bodies.stream()
                .filter(body -> !body.isConstructor())
                .flatMap(body -> body.steps.stream())
                .noneMatch(step -> step.getOpcode() == PUTFIELD && uses(step, field));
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

    /** The instance methods, and the static ones of the same classes that they lead to. */
    private List<Body> instanceCode() {
        List<Body> reached = new ArrayList<>(bodies);
        // Only deserialization calls readResolve, which often looks the constant up in a static map.
        reached.removeIf(body -> !body.runsOnInstance() || body.method.name.equals("readResolve"));
        for (int i = 0; i < reached.size(); i++) {
            for (AbstractInsnNode step : reached.get(i).steps) {
                Body callee = ownCallee(step);
                if (callee != null && callee.has(ACC_STATIC) && !reached.contains(callee)) {
                    reached.add(callee);
                }
            }
        }
        return reached;
    }

    private @Nullable Body ownCallee(AbstractInsnNode step) {
        if (step instanceof InvokeDynamicInsnNode lambda
                && lambda.bsmArgs.length > 1
                && lambda.bsmArgs[1] instanceof Handle body) {
            return classes.containsKey(body.getOwner()) ? find(body.getName(), body.getDesc()) : null;
        }
        return step instanceof MethodInsnNode call && classes.containsKey(call.owner)
                ? find(call.name, call.desc)
                : null;
    }

    private boolean binds(AbstractInsnNode step) {
        return switch (step.getOpcode()) {
            case MONITORENTER, PUTSTATIC -> true;
            case GETSTATIC -> isState((FieldInsnNode) step);
            default ->
                step instanceof MethodInsnNode call
                        && OUTSIDE.matcher(call.owner + "." + call.name).matches();
        };
    }

    /** A final field is state too if it holds a map, say, or an object that is told by its identity. */
    private boolean isState(FieldInsnNode read) {
        boolean isCompared =
                read.getNext().getOpcode() == IF_ACMPEQ || read.getNext().getOpcode() == IF_ACMPNE;
        return classes.containsKey(read.owner)
                && classes.values().stream()
                        .flatMap(owner -> Members.declaredFields(owner).stream())
                        .filter(field -> uses(read, field) && !field.isSynthetic())
                        .anyMatch(field -> !Modifier.isFinal(field.getModifiers())
                                || !(classes.containsValue(field.getType())
                                        || field.getType().isEnum()
                                        || (!isCompared && isHarmless(field.getType()))));
    }

    private static boolean isHarmless(Class<?> type) {
        return FieldTypes.isSimple(type)
                || HARMLESS_CONSTANT.matcher(type.getName()).matches();
    }

    private boolean usesForeignStatic(AbstractInsnNode step) {
        String owner = step.getOpcode() == INVOKESTATIC
                ? ((MethodInsnNode) step).owner
                : step.getOpcode() == GETSTATIC ? ((FieldInsnNode) step).owner : null;
        if (owner == null || classes.containsKey(owner) || owner.startsWith(INTRINSICS)) {
            return false;
        }
        // A switch over an enum reads a table in a synthetic class.
        Class<?> other = Classes.load(
                owner.replace('/', '.'), classes.values().iterator().next().getClassLoader());
        return other == null || !(Classes.isJdk(other) || other.isEnum() || other.isSynthetic());
    }
}
