package dev.yonder.spawn;

import dev.yonder.objects.types.Classes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * The classes of a program that runs as {@code java Main.java}, which exist only in its memory. They cannot be listed, so
 * they are found by following the names in their class files.
 */
public final class SourceClasses {
    private static final int UTF8_CONSTANT = 1;
    private static final int CLASS_CONSTANT = 7;

    private SourceClasses() {}

    /** Returns the class files, by internal name, of the source program that this thread is running, if any. */
    public static Map<String, byte[]> ofCaller() {
        String file = System.getProperty("jdk.launcher.sourcefile");
        if (file == null) {
            return Map.of();
        }
        List<Class<?>> callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> isLaunchers(type.getClassLoader()))
                        .toList());
        if (callers.isEmpty()) {
            return Map.of();
        }
        Queue<String> names = new ArrayDeque<>();
        callers.forEach(type -> names.add(type.getName().replace('.', '/')));
        // This thread need not have come through the main class.
        String directory = names.element().substring(0, names.element().lastIndexOf('/') + 1);
        names.add(directory + Path.of(file).getFileName().toString().replace(".java", ""));
        try {
            return reachableFrom(names, Objects.requireNonNull(callers.get(0).getClassLoader()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isLaunchers(@Nullable ClassLoader loader) {
        return loader != null && loader.getClass().getName().startsWith("com.sun.tools.javac.launcher.");
    }

    private static Map<String, byte[]> reachableFrom(Queue<String> names, ClassLoader loader) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (String name = names.poll(); name != null; name = names.poll()) {
            if (name.startsWith("java/") || !seen.add(name)) {
                continue;
            }
            // From Java 22 on, this compiles the program's other files.
            Class<?> type = Classes.load(name.replace('/', '.'), loader);
            if (type != null && type.getClassLoader() == loader) {
                try (InputStream in = Objects.requireNonNull(loader.getResourceAsStream(name + ".class"))) {
                    byte[] bytes = in.readAllBytes();
                    files.put(name, bytes);
                    addNames(bytes.clone(), names);
                }
            }
        }
        return files;
    }

    private static void addNames(byte[] bytes, Queue<String> names) {
        // ASM rejects versions newer than itself.
        bytes[7] = Opcodes.V17;
        ClassReader reader = new ClassReader(bytes);
        char[] buffer = new char[reader.getMaxStringLength()];
        Pattern inDescriptor = Pattern.compile("L([\\p{javaJavaIdentifierPart}/]+)[;<]");
        for (int i = 1; i < reader.getItemCount(); i++) {
            int start = reader.getItem(i);
            int tag = start == 0 ? 0 : bytes[start - 1];
            if (tag == CLASS_CONSTANT) {
                names.add(reader.readUTF8(start, buffer));
            } else if (tag == UTF8_CONSTANT) {
                Matcher name = inDescriptor.matcher(
                        new String(bytes, start + 2, reader.readUnsignedShort(start), StandardCharsets.UTF_8));
                while (name.find()) {
                    names.add(name.group(1));
                }
            }
        }
    }
}
