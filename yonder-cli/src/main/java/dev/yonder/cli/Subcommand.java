package dev.yonder.cli;

import dev.yonder.cli.error.Problem;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand fails by throwing, and what it throws decides the exit code. */
abstract class Subcommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    void report(Throwable failure) {
        boolean withTrace = spec.root().findOption("--stack-trace").getValue();
        Problem.report(failure, spec.commandLine().getErr(), withTrace);
    }
}
