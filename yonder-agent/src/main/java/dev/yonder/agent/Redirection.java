package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V1_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The accessors that one class gets, and the instructions that are to call them. */
final class Redirection {
    private static final int NONE = -1;

    final List<Accessor> accessors;
    private final ClassBytes file;
    private final List<Integer> positions;

    /** The number of the accessor for each opcode and operand. */
    private final Map<Integer, Integer> numbers = new HashMap<>();

    private Redirection(ClassBytes file, List<Accessor> accessors, @Nullable Neighbours neighbours) {
        this.file = file;
        this.accessors = accessors;
        // An old interface can have no static method, and has no code but its initializer.
        boolean isOldInterface = (file.u2(file.header) & ACC_INTERFACE) != 0 && file.version() < V1_8;
        this.positions = isOldInterface ? List.of() : ReceiverScan.of(file);
        for (int position : positions) {
            if (!numbers.containsKey(instructionAt(position))) {
                numbers.put(instructionAt(position), number(Accessor.of(file, position), neighbours));
            }
        }
    }

    /** For a class that is being loaded. */
    static Redirection first(ClassBytes file, Neighbours neighbours) {
        return new Redirection(file, new ArrayList<>(), neighbours);
    }

    /** For a class that is rewritten, which must keep the methods that it has, whatever another agent did to its code. */
    static Redirection again(ClassBytes file, List<Accessor> accessors) {
        return new Redirection(file, accessors, null);
    }

    /** Returns the class file with the accessors. */
    byte[] apply() {
        AccessorWriter writer = new AccessorWriter(file);
        int[] references = new int[accessors.size()];
        for (int i = 0; i < references.length; i++) {
            references[i] = writer.add(Accessor.PREFIX + i, accessors.get(i));
        }
        byte[] patched = file.bytes.clone();
        for (int position : positions) {
            int number = numbers.getOrDefault(instructionAt(position), NONE);
            if (number != NONE) {
                patched[position] = (byte) INVOKESTATIC;
                patched[position + 1] = (byte) (references[number] >> 8);
                patched[position + 2] = (byte) references[number];
            }
        }
        return writer.insertInto(patched);
    }

    private int instructionAt(int position) {
        return file.bytes[position] << 16 | file.u2(position + 1);
    }

    private int number(@Nullable Accessor wanted, @Nullable Neighbours neighbours) {
        if (wanted == null) {
            return NONE;
        }
        for (int i = 0; i < accessors.size(); i++) {
            if (accessors.get(i).holdsSameInstruction(wanted)) {
                return i;
            }
        }
        if (neighbours == null || writesOwnFinalField(wanted) || neighbours.namesMissingClass(wanted)) {
            return NONE;
        }
        accessors.add(neighbours.isInheritedAndProtected(wanted) ? wanted.on(file.name()) : wanted);
        return accessors.size() - 1;
    }

    /** Only a constructor may, and then the object is a new one. */
    private boolean writesOwnFinalField(Accessor accessor) {
        if (accessor.opcode() != PUTFIELD || !accessor.owner().equals(file.name())) {
            return false;
        }
        int access = file.accessOf(file.fields, accessor.name());
        return access >= 0 && (access & ACC_FINAL) != 0;
    }
}
