package dev.yonder.cli;

import dev.yonder.api.Connection;
import dev.yonder.cli.call.Argument;
import dev.yonder.cli.call.MemberCall;
import dev.yonder.cli.call.Target;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.JsonOutput;
import dev.yonder.cli.format.Npy;
import dev.yonder.cli.output.ResultCopier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "call",
        description = "Call a method, or read a field, and print the result as JSON.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  yonder call tcp://127.0.0.1:7000 add 5 3",
            "  yonder call tcp://127.0.0.1:7000 store '{\"name\": \"bolt\", \"count\": 3}'",
            "  yonder call tcp://127.0.0.1:7000 blur @image.npy --save blurred.npy",
            "  yonder call tcp://127.0.0.1:7000 'remove(Object)' 7",
            "  yonder call unix:///tmp/trusting.sock java.lang.Math.max 5 3"
        })
final class CallCommand extends Subcommand {
    @Mixin
    ClientOptions client = new ClientOptions();

    @Parameters(
            index = "1",
            paramLabel = "METHOD",
            description = "A name, name(type,...) for one overload, or CLASS.name for a static member.")
    String method = "";

    @Parameters(
            index = "2..*",
            paramLabel = "ARG",
            description = "Read as its parameter's type: a word, JSON, @FILE, or @- for standard input.")
    List<String> words = new ArrayList<>();

    @Option(names = "--save", paramLabel = "FILE.npy", description = "Save an array result in place of printing it.")
    @Nullable
    Path save;

    @Override
    public void run() {
        // Found out before the call, whose result would otherwise be lost.
        if (save != null
                && (Files.isDirectory(save)
                        || !Files.isDirectory(save.toAbsolutePath().resolveSibling(".")))) {
            throw Problem.usage("Cannot write " + save + ": name a file in a directory that exists");
        }
        List<Argument> arguments = words.stream().map(Argument::ofWord).toList();
        try (Connection connection = client.connect()) {
            MemberCall call = MemberCall.of(connection, Target.of(connection, connection.root(), method), arguments);
            Object result = call.run();
            if (save != null) {
                Npy.save(ResultCopier.local(result), save);
            } else if (!call.isVoid(result)) {
                JsonOutput.println(ResultCopier.local(result), out());
            }
        }
    }
}
