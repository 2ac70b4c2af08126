package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A private static method that is added to a class, and that holds one instruction on behalf of the class's code. The
 * call of it is as long as that instruction, so nothing else in the class file moves.
 *
 * @param opcode and the next three are the instruction
 * @param receiver the class of its first operand
 */
record Accessor(int opcode, String owner, String name, String descriptor, String receiver) {
    /** An accessor's name is this and its number in the class. */
    static final String PREFIX = "yonder$";

    /** The package of the two classes below. */
    static final String HANDLES = "java/lang/invoke/";

    static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
    static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    static final String OBJECT = "java/lang/Object";

    private static final Set<String> FIELD_HANDLES =
            Set.of("findGetter", "findSetter", "unreflectGetter", "unreflectSetter");

    /** Returns the accessor for the instruction at that position, or null if it cannot reach a proxy's field. */
    static @Nullable Accessor of(ClassBytes file, int position) {
        int opcode = file.bytes[position] & 0xFF;
        int reference = file.u2(position + 1);
        String owner = file.text(file.nameOfClass(file.ownerOf(reference)));
        Accessor accessor = new Accessor(
                opcode, owner, file.text(file.nameOf(reference)), file.text(file.descriptorOf(reference)), owner);
        if (accessor.makesFieldHandle()) {
            return accessor;
        }
        String target = accessor.target();
        return target == null || (target.startsWith("java/") && !target.equals(OBJECT)) ? null : accessor;
    }

    boolean isOfField() {
        return opcode != INVOKEVIRTUAL;
    }

    /** Whether it makes a method handle that reads or writes a field. */
    boolean makesFieldHandle() {
        return owner.equals(LOOKUP) && FIELD_HANDLES.contains(name);
    }

    /** The declared class of the object whose field it uses, if it uses one. */
    @Nullable
    String target() {
        if (isOfField()) {
            return owner;
        }
        return owner.equals(VAR_HANDLE) && descriptor.startsWith("(L")
                ? descriptor.substring(2, descriptor.indexOf(';'))
                : null;
    }

    /** The descriptor of the added method. */
    String signature() {
        String rest =
                !isOfField() ? descriptor.substring(1) : opcode == GETFIELD ? ")" + descriptor : descriptor + ")V";
        return "(L" + receiver + ";" + rest;
    }

    Accessor on(String otherReceiver) {
        return new Accessor(opcode, owner, name, descriptor, otherReceiver);
    }

    /** A record's own {@code equals} would take tens of milliseconds to link. */
    boolean holdsSameInstruction(Accessor other) {
        return opcode == other.opcode
                && name.equals(other.name)
                && owner.equals(other.owner)
                && descriptor.equals(other.descriptor);
    }
}
