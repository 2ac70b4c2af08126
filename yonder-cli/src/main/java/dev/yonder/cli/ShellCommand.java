package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.api.Connection;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.ByteOrderMark;
import dev.yonder.cli.shell.Completions;
import dev.yonder.cli.shell.Interpreter;
import dev.yonder.protocol.PeerText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "shell",
        description = "Use a served object at a prompt, or run the lines of standard input.",
        footerHeading = "%nExample:%n",
        footer = {
            "  yonder shell tcp://127.0.0.1:7000",
            "  yonder> stock = items",
            "  yonder> $stock.add bolt",
            "  yonder> :help"
        })
final class ShellCommand extends Subcommand {
    private static final String PROVIDER = "jni";

    @Mixin
    ClientOptions client = new ClientOptions();

    @Option(names = "--history", paramLabel = "FILE", description = "Default: ~/.yonder_history.")
    Path history = Path.of(System.getProperty("user.home"), ".yonder_history");

    @Override
    public void run() {
        try (Connection connection = client.connect()) {
            Interpreter interpreter = new Interpreter(connection, out());
            if (TerminalProvider.load(PROVIDER).isSystemStream(SystemStream.Input)) {
                converse(interpreter, connection);
            } else {
                runScript(interpreter);
            }
        } catch (IOException e) {
            throw Problem.file("read standard input", e);
        }
    }

    /** The first failure ends a script, with its exit code. */
    private static void runScript(Interpreter interpreter) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder()));
        String line = in.readLine();
        while (line != null && interpreter.run(ByteOrderMark.strip(line))) {
            line = in.readLine();
        }
    }

    private void converse(Interpreter interpreter, Connection connection) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .provider(PROVIDER)
                .system(true)
                .dumb(true)
                .build()) {
            terminal.handle(Terminal.Signal.INT, interruptOf(Thread.currentThread()));
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .completer(new Completions(interpreter))
                    // Quotes and backslashes are JSON's, and must reach the interpreter as they were typed.
                    .parser(new DefaultParser().quoteChars(new char[0]).escapeChars(new char[0]))
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, false)
                    .variable(LineReader.HISTORY_FILE, history)
                    .build();
            out().println(PeerText.printable(interpreter.root().typeName()) + " at " + client.address
                    + ". Tab completes; :help explains.");
            while (step(reader, interpreter, connection)) {
                // A Ctrl-C that came as a call was ending is not for the next one.
                Thread.interrupted();
            }
        }
    }

    private boolean step(LineReader reader, Interpreter interpreter, Connection connection) {
        try {
            // Pasted text arrives as one piece.
            return reader.readLine("yonder> ").lines().allMatch(interpreter::run);
        } catch (UserInterruptException lineIsDropped) {
            return true;
        } catch (EndOfFileException e) {
            return false;
        } catch (RuntimeException e) {
            if (!connection.isOpen()) {
                throw e;
            }
            report(e);
            return true;
        }
    }

    private static Terminal.SignalHandler interruptOf(Thread thread) {
        return signal -> thread.interrupt();
    }
}
