package dev.yonder.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What one command printed, and its exit code. */
record Run(int code, String out, String err) {
    /** Runs the command in this JVM. */
    static Run yonder(String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Run(code, out.toString(), err.toString());
    }

    /** The output of a command that succeeded without a warning. */
    String result() {
        assertThat(err).isEmpty();
        assertThat(code).isZero();
        return out.strip();
    }

    /** The one line of a command that failed with this code. */
    String failure(int expected) {
        assertThat(code).as(err).isEqualTo(expected);
        assertThat(err).startsWith("yonder: ").hasLineCount(1);
        return err.strip();
    }
}
