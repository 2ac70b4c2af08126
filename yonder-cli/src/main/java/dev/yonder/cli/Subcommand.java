package dev.yonder.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand fails by throwing; {@link Exit#of} gives the code. */
abstract class Subcommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    void report(Throwable failure) {
        Main main = (Main) spec.root().userObject();
        Problem.report(failure, spec.commandLine().getErr(), main.stackTrace);
    }
}
