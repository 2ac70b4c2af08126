package dev.yonder.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = "  source <(yonder completion)")
final class CompletionCommand extends Subcommand {
    @Override
    public void run() {
        out().print(AutoComplete.bash("yonder", spec.root().commandLine()));
    }
}
