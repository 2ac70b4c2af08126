package dev.yonder.cli;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.survey.Census;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "census",
        description = "Count how many of the concrete classes in libraries' public signatures can cross to a worker.",
        footerHeading = "%nExample:%n",
        footer = "  yonder census lib/jsoup.jar lib/gson.jar --class-path 'lib/*'")
final class CensusCommand extends Subcommand {
    @Parameters(paramLabel = "JAR", arity = "1..*", description = "A library's jar, or a directory of classes.")
    List<String> jars = new ArrayList<>();

    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "What the libraries depend on, as for java.")
    List<String> classPath = new ArrayList<>();

    @Option(names = "--list", description = "Also list the classes that are refused, with the reasons.")
    boolean lists;

    @Override
    public void run() {
        List<Census> libraries = new ArrayList<>();
        for (String jar : jars) {
            try {
                libraries.add(Census.of(jar, jars, classPath));
            } catch (IOException e) {
                throw Problem.file("read " + jar, e);
            }
        }
        Census.print(libraries, lists, out());
    }
}
