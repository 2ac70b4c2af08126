package dev.yonder.cli;

import dev.yonder.examples.Demo;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "demo",
        description = "Use a plain object that lives in a second JVM.",
        subcommands = {CartPoleCommand.class, WorkersCommand.class})
final class DemoCommand implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
        Demo.main(new String[0]);
        return ExitCode.OK;
    }
}
