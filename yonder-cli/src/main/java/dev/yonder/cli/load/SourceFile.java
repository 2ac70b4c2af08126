package dev.yonder.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.ByteOrderMark;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles a source file in memory, with the sources beside it that it uses, and loads the classes. */
final class SourceFile extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    private SourceFile(ClassLoader libraries) {
        super(libraries);
    }

    /** Returns the class that the file is named after. */
    static Class<?> compile(Path file, List<Path> classPath, ClassLoader libraries)
            throws IOException, ClassNotFoundException {
        SourceFile loader = new SourceFile(libraries);
        loader.compile(file, classPath);
        String simpleName = file.getFileName().toString().replaceFirst("\\.java$", "");
        for (String name : loader.classes.keySet()) {
            if (name.equals(simpleName) || name.endsWith("." + simpleName)) {
                return loader.loadClass(name);
            }
        }
        throw Problem.usage(file + " has no class " + simpleName);
    }

    /** A stale class file of the same name on the class path must not win. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ByteArrayOutputStream bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes.toByteArray(), 0, bytes.size());
    }

    /** How a class crosses depends on its code, which the library reads this way. */
    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ByteArrayOutputStream bytes =
                classes.get(name.replaceFirst("\\.class$", "").replace('/', '.'));
        return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes.toByteArray());
    }

    private void compile(Path file, List<Path> classPath) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw Problem.usage(
                    "Serving a source file needs a JDK, and this Java has no compiler; serve a compiled class");
        }
        String text = ByteOrderMark.strip(Files.readString(file));
        JavaFileObject source = new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        String path = System.getProperty("java.class.path")
                + classPath.stream().map(entry -> File.pathSeparator + entry).collect(joining());
        String beside = String.valueOf(file.toAbsolutePath().getParent());
        List<String> options = List.of("-parameters", "-g", "-proc:none", "-cp", path, "-sourcepath", beside);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (JavaFileManager files = new InMemory(compiler.getStandardFileManager(diagnostics, null, UTF_8))) {
            if (!compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, List.of(source))
                    .call()) {
                throw firstError(diagnostics);
            }
        }
    }

    private static Problem firstError(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Diagnostic<? extends JavaFileObject>> errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        Diagnostic<? extends JavaFileObject> first = errors.get(0);
        String place =
                first.getSource() == null ? "" : first.getSource().getName() + ":" + first.getLineNumber() + ": ";
        return Problem.usage(place
                + first.getMessage(Locale.ROOT).replaceAll("\\R", ",").replaceAll("\\s+", " ")
                + (errors.size() > 1 ? " (the first of " + errors.size() + " errors)" : ""));
    }

    private final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        InMemory(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, absent -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
