package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code yonder} command. */
@Command(
        name = "yonder",
        description = "Moves a Java object to another process; the code that uses it stays the same.",
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        footerHeading = "%nExamples:%n",
        footer = {"  yonder serve Calc.java --listen tcp://127.0.0.1:7000", "  yonder call tcp://127.0.0.1:7000 add 5 3"
        },
        subcommands = {
            ServeCommand.class,
            CallCommand.class,
            DescribeCommand.class,
            CensusCommand.class,
            ShellCommand.class,
            FrameCommand.class,
            StubsCommand.class,
            DemoCommand.class,
            CompletionCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    @Option(names = "--stack-trace", scope = ScopeType.INHERIT, description = "Follow an error with its stack trace.")
    boolean stackTrace;

    private Main() {}

    public static void main(String[] args) {
        // JSON is UTF-8 in every locale. System.out would also hide a failure to write.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        Main main = new Main();
        CommandLine line = new CommandLine(main)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> main.fail(misuse(e), err))
                .setExecutionExceptionHandler((e, command, parsed) -> main.fail(e, err));
        line.getCommandSpec().usageMessage().exitCodeList(Exit.meanings());
        if (args.length == 0) {
            line.usage(err);
            return Exit.USAGE.code;
        }
        int code;
        try {
            code = line.execute(args);
        } catch (LinkageError | VirtualMachineError e) {
            code = main.fail(e, err);
        }
        return out.checkError() && code == Exit.OK.code
                ? main.fail(new Problem(Exit.FAILED, "Cannot write to standard output", null), err)
                : code;
    }

    private int fail(Throwable failure, PrintWriter err) {
        Problem.report(failure, err, stackTrace);
        return Exit.of(failure).code;
    }

    private static Problem misuse(ParameterException e) {
        List<String> similar =
                e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return Problem.usage(e.getMessage()
                + (similar.isEmpty()
                        ? "; see " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help"
                        : "; did you mean " + similar.get(0) + "?"));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"yonder " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
