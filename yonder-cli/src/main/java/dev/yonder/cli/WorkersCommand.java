package dev.yonder.cli;

import dev.yonder.examples.WorkersDemo;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "workers", description = "Spread a job over a pool of JVMs that survives a crash and an endless loop.")
final class WorkersCommand implements Callable<Integer> {
    @Override
    public Integer call() throws InterruptedException {
        WorkersDemo.main(new String[0]);
        return ExitCode.OK;
    }
}
