package dev.yonder.bench.harness;

import java.util.List;

/** A family of measurements, chosen by its name on the command line. */
public interface Suite {
    /** Returns the names that {@code --only} may choose from. */
    List<String> workloads();

    /** Returns the names that {@code --peers} may choose from. */
    List<String> peers();

    /** Measures what the lab's settings ask for, and hands each row to {@code progress}. */
    void run(Lab lab, Progress progress);
}
