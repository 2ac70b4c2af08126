package dev.yonder.cli;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.stubs.Selection;
import dev.yonder.cli.stubs.StubFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "stubs",
        description = "Write Python type stubs for Java classes, so that mypy and editors know their members.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  yonder stubs lib/lucene-core.jar",
            "  yonder stubs org.apache.pdfbox java.time --class-path 'lib/*'"
        })
final class StubsCommand extends Subcommand {
    @Parameters(
            paramLabel = "JAR|PACKAGE",
            arity = "1..*",
            description = "A jar, a directory of classes such as ./out, or a package with those below it.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "Where the packages are, and what they depend on, as for java.")
    List<String> classPath = new ArrayList<>();

    @Option(
            names = {"--output", "-o"},
            paramLabel = "DIRECTORY",
            description = "Where to put the package yonder_stubs. Default: the current directory.")
    Path output = Path.of(".");

    @Override
    public void run() {
        try {
            Selection selection = Selection.of(targets, classPath);
            StubFiles.Summary summary = StubFiles.write(selection, output);
            out().println("Wrote stubs of " + summary.classes() + " classes to " + summary.directory());
            if (!selection.unloadable().isEmpty()) {
                out().println(selection.unloadable().size()
                        + " classes cannot be loaded with this --class-path, such as "
                        + selection.unloadable().get(0));
            }
        } catch (IOException e) {
            throw Problem.file("write stubs to " + output, e);
        }
    }
}
