package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;

import java.util.Arrays;

/** Appends accessors, and the constants that they need, to a class file. Private methods leave {@code serialVersionUID} as it is. */
final class AccessorWriter {
    private static final int LIMIT = 0xFFFF;
    private static final int ILOAD_0 = 26;

    private final ClassBytes file;
    private final Output pool = new Output();
    private final Output methods = new Output();
    private final int codeAttribute;
    private int poolSize;
    private int methodCount;

    AccessorWriter(ClassBytes file) {
        this.file = file;
        this.poolSize = file.poolSize();
        this.methodCount = file.u2(file.methods);
        this.codeAttribute = text("Code");
    }

    /** Adds the method, and returns the index by which to call it. */
    int add(String name, Accessor accessor) {
        String signature = accessor.signature();
        Output code = new Output();
        int slots = 0;
        int at = 1;
        for (; signature.charAt(at) != ')'; at = afterType(signature, at)) {
            int kind = kindOf(signature.charAt(at));
            // The short form keeps an accessor within the size that the JIT compiler always inlines.
            if (slots < 4) {
                code.u1(ILOAD_0 + 4 * kind + slots);
            } else {
                code.u1(ILOAD + kind).u1(slots);
            }
            slots += kind == 1 || kind == 3 ? 2 : 1;
        }
        int owner = text(accessor.owner());
        pool.u1(ClassBytes.CLASS).u2(owner);
        int target = reference(
                accessor.isOfField() ? ClassBytes.FIELD : ClassBytes.METHOD,
                poolSize++,
                text(accessor.name()),
                text(accessor.descriptor()));
        code.u1(accessor.opcode()).u2(target).u1(IRETURN + kindOf(signature.charAt(at + 1)));

        int nameIndex = text(name);
        int signatureIndex = text(signature);
        methods.u2(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC).u2(nameIndex).u2(signatureIndex);
        methods.u2(1).u2(codeAttribute).u4(12 + code.size);
        methods.u2(Math.max(slots, 2)).u2(slots).u4(code.size).add(code.bytes, 0, code.size);
        methods.u4(0); // no exception handlers, and no attributes
        methodCount++;
        boolean isInterface = (file.u2(file.header) & ACC_INTERFACE) != 0;
        return reference(
                isInterface ? ClassBytes.INTERFACE_METHOD : ClassBytes.METHOD, file.self(), nameIndex, signatureIndex);
    }

    /** Returns {@code original}, which is laid out as the class file is, with all that was added. */
    byte[] insertInto(byte[] original) {
        if (poolSize > LIMIT || methodCount > LIMIT) {
            throw new IllegalArgumentException("it has no room for more constants or methods");
        }
        int end = file.afterMembers(file.methods);
        Output out = new Output(original.length + pool.size + methods.size);
        out.add(original, 0, ClassBytes.POOL_COUNT).u2(poolSize);
        out.add(original, ClassBytes.POOL_COUNT + 2, file.header).add(pool.bytes, 0, pool.size);
        out.add(original, file.header, file.methods).u2(methodCount);
        out.add(original, file.methods + 2, end).add(methods.bytes, 0, methods.size);
        out.add(original, end, original.length);
        return out.bytes;
    }

    private int reference(int tag, int owner, int name, int descriptor) {
        pool.u1(ClassBytes.NAME_AND_TYPE).u2(name).u2(descriptor);
        pool.u1(tag).u2(owner).u2(poolSize++);
        return poolSize++;
    }

    private int text(String text) {
        pool.u1(ClassBytes.UTF8).text(text);
        return poolSize++;
    }

    /** The distance from the opcode for an {@code int} to that for this type. */
    private static int kindOf(char type) {
        return switch (type) {
            case 'J' -> 1;
            case 'F' -> 2;
            case 'D' -> 3;
            case 'L', '[' -> 4;
            case 'V' -> 5;
            default -> 0;
        };
    }

    private static int afterType(String signature, int start) {
        int at = start;
        while (signature.charAt(at) == '[') {
            at++;
        }
        return (signature.charAt(at) == 'L' ? signature.indexOf(';', at) : at) + 1;
    }

    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    private static final class Output {
        byte[] bytes;
        int size;

        Output() {
            this(256);
        }

        Output(int capacity) {
            bytes = new byte[capacity];
        }

        Output u1(int value) {
            reserve(1);
            bytes[size++] = (byte) value;
            return this;
        }

        Output u2(int value) {
            return u1(value >> 8).u1(value);
        }

        Output u4(int value) {
            return u2(value >> 16).u2(value);
        }

        Output add(byte[] source, int from, int to) {
            reserve(to - from);
            System.arraycopy(source, from, bytes, size, to - from);
            size += to - from;
            return this;
        }

        /** Writes the length and the JVM's variant of UTF-8. */
        void text(String text) {
            int start = u2(0).size;
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c > 0 && c < 0x80) {
                    u1(c);
                } else if (c < 0x800) {
                    u1(0xC0 | c >> 6).u1(0x80 | (c & 0x3F));
                } else {
                    u1(0xE0 | c >> 12).u1(0x80 | (c >> 6 & 0x3F)).u1(0x80 | (c & 0x3F));
                }
            }
            bytes[start - 2] = (byte) ((size - start) >> 8);
            bytes[start - 1] = (byte) (size - start);
        }

        private void reserve(int more) {
            if (size + more > bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * (size + more));
            }
        }
    }
}
