package dev.yonder.objects.types;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/** Tells which methods do nothing but return a field of their object. */
public final class PlainGetters {
    private static final int INSTRUCTIONS = 3; // load this, read the field, return

    /** For each such method of a class, by its name, the name of the field. */
    private static final ClassValue<Map<String, String>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, String> computeValue(Class<?> type) {
            return find(type);
        }
    };

    private PlainGetters() {}

    public static boolean returns(Method method, Field field) {
        Class<?> owner = Members.owner(method);
        if (method.getParameterCount() > 0
                || !field.getName().equals(FIELDS.get(owner).get(method.getName()))) {
            return false;
        }
        for (Class<?> c = owner; c != null; c = c.getSuperclass()) {
            for (Field nearest : Members.declaredFields(c)) {
                if (nearest.getName().equals(field.getName())) {
                    return c == Members.owner(field);
                }
            }
        }
        return false;
    }

    private static Map<String, String> find(Class<?> type) {
        Map<String, String> fields = new HashMap<>();
        ClassReader reader = Bytecode.read(type, Type.getInternalName(type));
        ClassNode node = new ClassNode();
        if (reader != null) {
            reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        for (MethodNode method : node.methods) {
            InsnList code = method.instructions;
            if (method.desc.startsWith("()")
                    && !method.desc.endsWith(")V")
                    && code.size() == INSTRUCTIONS
                    && code.get(0).getOpcode() == ALOAD
                    && code.get(1) instanceof FieldInsnNode read
                    && read.getOpcode() == GETFIELD
                    && read.owner.equals(node.name)) {
                fields.put(method.name, read.name);
            }
        }
        return fields;
    }
}
