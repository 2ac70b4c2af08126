package dev.yonder.checks;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * One page's Java as source files, each with the page's own line numbers. A type is visible to the whole page. Other
 * code becomes a method's body, in a subclass of the page's {@link Page#given}.
 */
final class Snippets {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");
    private static final Pattern TYPE = Pattern.compile(
            "(?m)^(?:@\\w+\\s+)*(?:(?:public|final|abstract|sealed) )*(?:class|interface|record|enum) (\\w+)"
                    + "(?:.*\\} *(?://.*)?$|(?s:.*?)^\\})");
    private static final String USUAL_IMPORTS = Stream.concat(
                    Checkout.libraries().stream().flatMap(library -> library.packages().stream()),
                    Stream.of(
                                    "io",
                                    "nio",
                                    "nio.file",
                                    "time",
                                    "util",
                                    "util.concurrent",
                                    "util.function",
                                    "util.stream")
                            .map(name -> "java." + name))
            .map(name -> "import " + name + ".*;")
            .collect(joining());

    /** The code of each whole program, by its main class, in the page's order. */
    final Map<String, String> programs = new LinkedHashMap<>();

    private final Page page;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final String imports;

    private static final class Source extends SimpleJavaFileObject {
        final Object origin;
        final String text;

        Source(String name, Object origin, String text) {
            super(URI.create("string:///" + name + ".java"), Kind.SOURCE);
            this.origin = origin;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    /** {@code adapt} may change a block's code, but not its lines. */
    Snippets(Page page, UnaryOperator<String> adapt) {
        this.page = page;
        String given = Files.exists(page.given()) ? Page.read(page.given()) : "abstract class Given {}";
        imports = USUAL_IMPORTS + importsOf(given);
        sources.put("Given", new Source("Given", page.given(), USUAL_IMPORTS + given));
        page.blocks("java").forEach(block -> add(block.line(), adapt.apply(block.code())));
    }

    /** Returns the errors. */
    List<String> compileInto(Path classes) {
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-proc:none", "-parameters", "-cp", System.getProperty("java.class.path"), "-d", classes.toString());
        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, problems, options, null, sources.values())
                .call();
        return problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> (problem.getSource() instanceof Source source ? source.origin : page) + ":"
                        + problem.getLineNumber() + ": " + problem.getMessage(Locale.ROOT))
                .toList();
    }

    private void add(int line, String code) {
        String placed = "\n".repeat(line - 1) + code;
        List<MatchResult> types = TYPE.matcher(placed).results().toList();
        for (MatchResult type : types) {
            if (type.group().contains("static void main(")) {
                // Readers save it as it is, so it gets no help.
                programs.put(type.group(1), code);
                sources.put(type.group(1), new Source(type.group(1), page, placed));
                return;
            }
        }
        String head = imports + importsOf(code);
        List<String> repeated = new ArrayList<>();
        for (MatchResult type : types) {
            String declaration = blank(placed.substring(0, type.start())) + type.group();
            if (sources.putIfAbsent(type.group(1), new Source(type.group(1), page, head + declaration)) != null) {
                repeated.add(type.group(1));
            }
        }
        // A type that the page has shown before, in another version, stays local to its block.
        String statements = TYPE.matcher(IMPORT.matcher(placed).replaceAll(""))
                .replaceAll(type -> Matcher.quoteReplacement(
                        repeated.contains(type.group(1))
                                ? type.group().replaceFirst("^public ", "")
                                : blank(type.group())));
        String name = "Line" + line;
        String text =
                head + "abstract class " + name + " extends Given { void run() throws Throwable {" + statements + "}}";
        sources.put(name, new Source(name, page, text));
    }

    private static String importsOf(String code) {
        return IMPORT.matcher(code).results().map(MatchResult::group).collect(joining());
    }

    private static String blank(String code) {
        return code.replaceAll("[^\n]", "");
    }
}
