package dev.yonder.bench.harness;

import dev.yonder.bench.report.Row;
import dev.yonder.bench.report.Tables;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Shows what is being measured, on standard error, and each row as it is finished. */
public final class Progress {
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter out;
    private final boolean terminal;
    private final long started = System.nanoTime();
    private final List<Row> rows = new ArrayList<>();
    private int steps;
    private int step;

    /** On a terminal, one line is rewritten. Elsewhere there is a line for each step. */
    public Progress(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    /** Starts a suite of so many steps. */
    public void expect(int count) {
        steps = count;
        step = 0;
    }

    /** Starts the next step. */
    public void step(String name) {
        step++;
        System.err.print(terminal ? CLEAR_LINE + status(name) : status(name) + "\n");
    }

    /** Says what the step is doing now. */
    public void show(String activity) {
        if (terminal) {
            System.err.print(CLEAR_LINE + status(activity));
        }
    }

    /** Keeps a row for the report. */
    public void keep(Row row) {
        rows.add(row);
    }

    /** Keeps a row, and prints it. */
    public void finish(Row row) {
        keep(row);
        print(Tables.of(row));
    }

    /** Prints a part of the report. */
    public void print(String text) {
        System.err.print(terminal ? CLEAR_LINE : "");
        out.println(text);
        out.flush();
    }

    /** Returns the rows so far. */
    public List<Row> rows() {
        return List.copyOf(rows);
    }

    private String status(String activity) {
        long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
        return "[%d/%d, %d:%02d] %s".formatted(step, steps, seconds / 60, seconds % 60, activity);
    }
}
