package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the instructions of a class that may reach a field of another object than {@code this}. Those on {@code this}
 * need no accessor, because a guard keeps a method from running on a proxy.
 */
final class ReceiverScan {
    // One digit for each opcode: the stack slots that it takes and leaves, and its length. Zero where that varies.
    private static final byte[] POPS =
            digits("00000000000000000000000000000000000000000000002222222212121111122221111222211113"
                    + "43433331200000002424242424242424242412122323232424240111222111222111422441111112"
                    + "222222200011000000000000000011100111001100");
    private static final byte[] PUSHES =
            digits("01111111122111221111212121111122221111222211111212111100000000000000000000000000"
                    + "00000000000000001212121212121212121212121212121212120212112122121111111110000000"
                    + "000000000000000000000000000111100100000000");
    private static final byte[] LENGTHS =
            digits("11111111111111112323322222111111111111111111111111111122222111111111111111111111"
                    + "11111111111111111111111111111111111111111111111111113111111111111111111113333333"
                    + "333333333200111111333333355323113311043355");

    // ASM has no names for these.
    private static final int ALOAD_0 = 42;
    private static final int ASTORE_0 = 75;
    private static final int WIDE = 196;
    private static final int GOTO_W = 200;
    private static final int JSR_W = 201;

    private final ClassBytes file;
    private final byte[] bytes;
    private final List<Integer> found = new ArrayList<>();

    private int start;

    /** For each instruction of the method, the slots of the stack that may hold another value than {@code this}. */
    private long[] others = {};

    /** The slots of the stack that are sure to hold {@code this}. The lowest bit is the top. */
    private long stack;

    /** Whether local variable 0 holds {@code this} throughout the method. */
    private boolean hasThis;

    /** Whether a constructor has yet to call another. Until then, {@code this} may not be passed to a method. */
    private boolean isUninitialized;

    private boolean mustRepeat;

    private ReceiverScan(ClassBytes file) {
        this.file = file;
        this.bytes = file.bytes;
    }

    /** Returns the positions of the instructions. */
    static List<Integer> of(ClassBytes file) {
        ReceiverScan scan = new ReceiverScan(file);
        for (int left = file.u2(file.methods), at = file.methods + 2; left > 0; left--, at = file.afterMember(at)) {
            scan.method(at);
        }
        return scan.found;
    }

    private void method(int method) {
        start = file.codeOf(method);
        if (start < 0) {
            return;
        }
        int length = file.s4(start - 4);
        int earlier = found.size();
        others = new long[length];
        hasThis = (file.u2(method) & ACC_STATIC) == 0;
        while (true) {
            mustRepeat = false;
            isUninitialized = file.is(file.u2(method + 2), "<init>");
            stack = 0;
            for (int at = start; at < start + length; ) {
                at = step(at);
            }
            if (!mustRepeat) {
                return;
            }
            found.subList(earlier, found.size()).clear();
        }
    }

    /** Follows one instruction, and returns the position of the next. */
    private int step(int at) {
        stack &= ~others[at - start];
        if (stack == -1) {
            stack = 0; // Only a later jump or an exception leads here.
        }
        others[at - start] = ~stack;
        int opcode = bytes[at] & 0xFF;
        move(POPS[opcode], PUSHES[opcode]);
        switch (opcode) {
            case ALOAD_0 -> stack |= hasThis ? 1 : 0;
            case ALOAD -> stack |= hasThis && bytes[at + 1] == 0 ? 1 : 0;
            case ASTORE_0, ASTORE -> {
                if (hasThis && (opcode == ASTORE_0 || bytes[at + 1] == 0)) {
                    hasThis = false;
                    mustRepeat = true;
                }
            }
            case DUP, DUP_X1, DUP_X2 -> duplicate(1, opcode - DUP + 1);
            case DUP2, DUP2_X1, DUP2_X2 -> duplicate(2, opcode - DUP2 + 2);
            case SWAP -> stack = (stack & ~3) | (stack & 1) << 1 | (stack >>> 1 & 1);
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> field(at, opcode);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC -> call(at, opcode);
            case MULTIANEWARRAY -> move(bytes[at + 3] & 0xFF, 1);
            case TABLESWITCH, LOOKUPSWITCH -> {
                return jumpTable(at, opcode);
            }
            case WIDE -> {
                int widened = bytes[at + 1] & 0xFF;
                move(POPS[widened], PUSHES[widened]);
                return at + (widened == IINC ? 6 : 4);
            }
            default -> flow(at, opcode);
        }
        return at + LENGTHS[opcode];
    }

    private void flow(int at, int opcode) {
        if ((opcode >= IFEQ && opcode <= IF_ACMPNE) || opcode == IFNULL || opcode == IFNONNULL || opcode == GOTO) {
            jump(at, (short) file.u2(at + 1));
        } else if (opcode == GOTO_W) {
            jump(at, file.s4(at + 1));
        } else if (opcode == JSR || opcode == JSR_W) {
            stack = 0;
        }
        if (opcode == GOTO
                || opcode == GOTO_W
                || opcode == RET
                || opcode == ATHROW
                || (opcode >= IRETURN && opcode <= RETURN)) {
            stack = -1; // The next instruction has only what jumps bring.
        }
    }

    private void field(int at, int opcode) {
        int reference = file.u2(at + 1);
        int size = sizeAt(file.startOf(file.descriptorOf(reference)));
        boolean writes = opcode == PUTFIELD || opcode == PUTSTATIC;
        int operands = writes ? size : 0;
        if (opcode == GETFIELD || opcode == PUTFIELD) {
            if (!isThis(operands++) && !(writes && isUninitialized && file.ownerOf(reference) == file.self())) {
                found.add(at);
            }
        }
        move(operands, writes ? 0 : size);
    }

    private void call(int at, int opcode) {
        int reference = file.u2(at + 1);
        int arguments = 0;
        int next = file.startOf(file.descriptorOf(reference)) + 1;
        for (; bytes[next] != ')'; next++) {
            arguments += sizeAt(next);
            while (bytes[next] == '[') {
                next++;
            }
            if (bytes[next] == 'L') {
                while (bytes[next] != ';') {
                    next++;
                }
            }
        }
        if (opcode == INVOKEVIRTUAL
                && arguments > 0
                && !isThis(arguments - 1)
                && file.startsWith(file.nameOfClass(file.ownerOf(reference)), Accessor.HANDLES)) {
            found.add(at);
        } else if (opcode == INVOKESPECIAL && isThis(arguments)) {
            isUninitialized = false;
        }
        move(opcode == INVOKESTATIC || opcode == INVOKEDYNAMIC ? arguments : arguments + 1, sizeAt(next + 1));
    }

    private int jumpTable(int at, int opcode) {
        int table = start + ((at - start + 4) & ~3);
        jump(at, file.s4(table));
        boolean isDense = opcode == TABLESWITCH;
        int end = isDense
                ? table + 12 + 4 * (file.s4(table + 8) - file.s4(table + 4) + 1)
                : table + 8 + 8 * file.s4(table + 4);
        for (int offset = table + 12; offset < end; offset += isDense ? 4 : 8) {
            jump(at, file.s4(offset));
        }
        stack = -1;
        return end;
    }

    private void jump(int from, int distance) {
        int target = from + distance - start;
        mustRepeat |= distance <= 0 && (~stack & ~others[target]) != 0;
        others[target] |= ~stack;
    }

    private void move(int pops, int pushes) {
        stack = (pops < Long.SIZE ? stack >>> pops : 0) << pushes;
    }

    /** Copies the top {@code count} slots to below the top {@code depth}. */
    private void duplicate(int count, int depth) {
        long copy = stack & ((1L << count) - 1);
        stack = ((stack >>> depth) << count | copy) << depth | (stack & ((1L << depth) - 1));
    }

    private boolean isThis(int depth) {
        return depth < Long.SIZE && (stack >>> depth & 1) != 0;
    }

    /** The stack slots of the type whose descriptor starts there. */
    private int sizeAt(int at) {
        return bytes[at] == 'V' ? 0 : bytes[at] == 'J' || bytes[at] == 'D' ? 2 : 1;
    }

    private static byte[] digits(String text) {
        byte[] digits = new byte[text.length()];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) (text.charAt(i) - '0');
        }
        return digits;
    }
}
