package dev.yonder.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Reads a class file where it lies. Every class that a program loads passes through here, and most need only a few
 * bytes changed, for which ASM would parse and write them whole. Positions are offsets into the file, and indexes are
 * those of its constant pool.
 */
final class ClassBytes {
    static final int UTF8 = 1;
    static final int CLASS = 7;
    static final int FIELD = 9;
    static final int METHOD = 10;
    static final int INTERFACE_METHOD = 11;
    static final int NAME_AND_TYPE = 12;

    static final int POOL_COUNT = 8;

    final byte[] bytes;

    /** Where the constant pool ends, and the class's access flags are. */
    final int header;

    /** Where the counts of the fields and of the methods are, each of which its members follow. */
    final int fields;

    final int methods;

    /** For each index, where its entry starts after the tag. */
    private final int[] entries;

    ClassBytes(byte[] bytes) {
        this.bytes = bytes;
        entries = new int[u2(POOL_COUNT)];
        int at = POOL_COUNT + 2;
        for (int index = 1; index < entries.length; index++) {
            entries[index] = at + 1;
            int tag = bytes[at];
            at += switch (tag) {
                case UTF8 -> 3 + u2(at + 1);
                case CLASS, 8, 16, 19, 20 -> 3;
                case 15 -> 4;
                case 3, 4, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, 17, 18 -> 5;
                case 5, 6 -> 9;
                default -> throw new IllegalArgumentException("its constant pool has the unknown tag " + tag);
            };
            if (tag == 5 || tag == 6) {
                index++; // A long or a double takes two indexes.
            }
        }
        header = at;
        fields = header + 8 + 2 * u2(header + 6);
        methods = afterMembers(fields);
    }

    static boolean sharePackage(String one, String other) {
        int length = one.lastIndexOf('/') + 1;
        return other.lastIndexOf('/') + 1 == length && one.regionMatches(0, other, 0, length);
    }

    int u2(int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    int s4(int at) {
        return u2(at) << 16 | u2(at + 2);
    }

    int version() {
        return u2(6);
    }

    int poolSize() {
        return entries.length;
    }

    /** The index of the class itself. */
    int self() {
        return u2(header + 2);
    }

    String name() {
        return text(nameOfClass(self()));
    }

    /** The superclass, and then the interfaces. */
    List<String> supertypes() {
        String[] names = new String[1 + u2(header + 6)];
        for (int i = 0; i < names.length; i++) {
            names[i] = text(nameOfClass(u2(i == 0 ? header + 4 : header + 6 + 2 * i)));
        }
        return List.of(names);
    }

    /** The index of the class that a field or method reference names. */
    int ownerOf(int reference) {
        return u2(entries[reference]);
    }

    /** This and the next two return the index of a text. */
    int nameOfClass(int type) {
        return u2(entries[type]);
    }

    int nameOf(int reference) {
        return u2(entries[u2(entries[reference] + 2)]);
    }

    int descriptorOf(int reference) {
        return u2(entries[u2(entries[reference] + 2)] + 2);
    }

    /** Where the characters of a text start. */
    int startOf(int text) {
        return entries[text] + 2;
    }

    String text(int index) {
        int start = startOf(index);
        int length = u2(start - 2);
        for (int at = start; at < start + length; at++) {
            if (bytes[at] < 0) {
                try {
                    return new DataInputStream(new ByteArrayInputStream(bytes, start - 2, length + 2)).readUTF();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return new String(bytes, start, length, ISO_8859_1);
    }

    boolean startsWith(int text, String asciiPrefix) {
        int start = startOf(text);
        if (u2(start - 2) < asciiPrefix.length()) {
            return false;
        }
        for (int i = 0; i < asciiPrefix.length(); i++) {
            if (bytes[start + i] != asciiPrefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean is(int text, String ascii) {
        return u2(entries[text]) == ascii.length() && startsWith(text, ascii);
    }

    /** The access flags of the field or method of that name, or -1. {@code members} says which of the two. */
    int accessOf(int members, String name) {
        for (int left = u2(members), at = members + 2; left > 0; left--, at = afterMember(at)) {
            if (text(u2(at + 2)).equals(name)) {
                return u2(at);
            }
        }
        return -1;
    }

    /** Whether a class is among the parameters or results of the methods, leaving constructors aside. */
    boolean hasMethodThatNames(String type) {
        String part = "L" + type + ";";
        for (int left = u2(methods), at = methods + 2; left > 0; left--, at = afterMember(at)) {
            if (!startsWith(u2(at + 2), "<") && text(u2(at + 4)).contains(part)) {
                return true;
            }
        }
        return false;
    }

    /** Where the instructions of a method start, which their length precedes; or -1 if it has none. */
    int codeOf(int method) {
        for (int left = u2(method + 6), at = method + 8; left > 0; left--, at += 6 + s4(at + 2)) {
            if (is(u2(at), "Code")) {
                return at + 14;
            }
        }
        return -1;
    }

    int afterMember(int member) {
        int at = member + 8;
        for (int left = u2(member + 6); left > 0; left--) {
            at += 6 + s4(at + 2);
        }
        return at;
    }

    int afterMembers(int members) {
        int at = members + 2;
        for (int left = u2(members); left > 0; left--) {
            at = afterMember(at);
        }
        return at;
    }
}
