package differential;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The parent process of the comparisons. It tries one seed after another, prints what it finds, and ends with a line for
 * {@link Exploration}. The seed also chooses the library.
 */
final class Explorer {
    static final List<String> JVM_FLAGS = List.of(
            "-Xmx400m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-OmitStackTraceInFastThrow",
            "-Djava.awt.headless=true",
            "-Djdk.net.hosts.file=/dev/null");

    /** A library may well loop for ever on a random argument. A mixed run gets more seconds, since it counts as a finding. */
    private static final int LOCAL_PATIENCE = 15;

    private static final int MIXED_PATIENCE = 90;
    private static final List<Library> LIBRARIES = List.of(Library.values());
    private static final int MOST_REFUSALS = 3;

    private final Map<Library, Api> apis = new EnumMap<>(Library.class);
    private final Map<String, Integer> refusals = new TreeMap<>();
    private final Tally tally = new Tally();
    private final Comparison comparison;
    private final ListedDifferences listed;
    private final boolean showsRefusals = Boolean.getBoolean("differential.refusals");

    private volatile long seed;
    private final AtomicInteger secondsInStage = new AtomicInteger();
    private volatile boolean isMixed;

    private Explorer(Site worker) {
        this.listed = new ListedDifferences(worker);
        this.comparison = new Comparison(worker, tally);
    }

    /** Takes the first seed, the seed after the last, and the most seconds. */
    public static void main(String[] arguments) {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[2]));
        try (Worker<Site> worker =
                Yonder.worker().jvmFlags(JVM_FLAGS.toArray(String[]::new)).spawn(Site.class)) {
            Explorer explorer = new Explorer(worker.proxy());
            Thread watchdog = new Thread(() -> explorer.watch(worker));
            watchdog.setDaemon(true);
            watchdog.start();
            for (long seed = Long.parseLong(arguments[0]); seed < Long.parseLong(arguments[1]); seed++) {
                try {
                    explorer.explore(seed);
                } catch (OutOfMemoryError e) {
                    explorer.giveUp("fills the heap");
                    break;
                }
                if (System.nanoTime() - end > 0) {
                    break;
                }
            }
            explorer.finish();
        }
    }

    private void explore(long next) {
        seed = next;
        Library library = LIBRARIES.get(Math.floorMod(seed, LIBRARIES.size()));
        startStage(false);
        Api api = apis.computeIfAbsent(library, Api::new);
        List<Step> steps = comparison.repeatablePart(Generator.program(api, seed));
        startStage(true);
        tally.seeds++;
        Comparison.Difference difference = comparison.compare(steps);
        for (int i = 0; difference != null && difference.isRefusal() && i < MOST_REFUSALS; i++) {
            noteRefusal(library, difference);
            steps = comparison.repeatablePart(
                    Comparison.without(steps, difference.last().number()));
            difference = comparison.compare(steps);
        }
        tally.calls += difference == null ? steps.size() : difference.steps().size();
        if (difference != null && !difference.isRefusal()) {
            judge(library, difference);
        }
    }

    private void noteRefusal(Library library, Comparison.Difference refusal) {
        tally.refusals++;
        String reason = refusal.actual().replaceAll("(?s).*: (?=.{25})", "").replaceAll("\\d+", "N");
        if (refusals.merge(reason, 1, Integer::sum) == 1 && showsRefusals) {
            System.out.println("REFUSAL " + library + ", seed " + seed + "\n" + comparison.shrink(refusal));
        }
    }

    private void judge(Library library, Comparison.Difference difference) {
        Comparison.Difference shortest = comparison.isRepeatable(difference) ? comparison.shrink(difference) : null;
        if (shortest == null || !comparison.isRepeatable(shortest)) {
            tally.unsteady++;
        } else if (listed.explain(shortest)) {
            tally.listed++;
            if (showsRefusals) {
                System.out.println("LISTED " + library + ", seed " + seed + "\n" + shortest);
            }
        } else {
            tally.findings++;
            System.out.println("FINDING " + library + ", seed " + seed + "\n" + shortest);
        }
    }

    private void startStage(boolean mixed) {
        secondsInStage.set(0);
        isMixed = mixed;
    }

    /** No thread can be stopped, so a seed that hangs ends this process. The next one goes on after it. */
    private void watch(Worker<?> worker) {
        while (secondsInStage.getAndIncrement() < (isMixed ? MIXED_PATIENCE : LOCAL_PATIENCE)) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
        giveUp("does not end");
        finish();
        worker.kill();
        Runtime.getRuntime().halt(0);
    }

    private void giveUp(String why) {
        tally.findings += isMixed ? 1 : 0;
        System.out.println((isMixed ? "FINDING with proxies, seed " : "Even locally, seed ") + seed + " " + why);
    }

    private void finish() {
        System.out.println(Exploration.END + (seed + 1) + " " + tally);
        System.out.flush();
    }
}
