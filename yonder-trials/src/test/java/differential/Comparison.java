package differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Compares a program's mixed run with its local one, and cuts a difference down to the few steps that show it. */
final class Comparison {
    /** Hash codes of identity can agree by chance, so a difference counts only if so many local runs agree. */
    private static final int CONFIRMATIONS = 8;

    private final Site worker;
    private final Tally tally;

    /** The last of the steps gave {@code actual} where the local run gave {@code expected}. */
    record Difference(List<Step> steps, String expected, String actual) {
        Step last() {
            return steps.get(steps.size() - 1);
        }

        boolean isRefusal() {
            return actual.startsWith(Run.REFUSED);
        }

        @Override
        public String toString() {
            return steps.stream().map(step -> "  " + step + "\n").collect(joining()) + "  locally: " + expected
                    + "\n  but:     " + actual;
        }
    }

    Comparison(Site worker, Tally tally) {
        this.worker = worker;
        this.tally = tally;
    }

    /** Leaves out the steps whose outcome depends on the clock, on an address or on the process. */
    List<Step> repeatablePart(List<Step> program) {
        List<Step> steps = program;
        for (int unsteady; (unsteady = firstUnsteady(steps)) >= 0; tally.unsteady++) {
            steps = without(steps, steps.get(unsteady).number());
        }
        return steps;
    }

    /** Returns the first difference or refusal, or null if there is none. */
    Difference compare(List<Step> steps) {
        List<String> expected = Run.outcomes(steps, null);
        List<String> actual = Run.outcomes(steps, worker);
        int at = firstDifference(expected, actual);
        if (at < 0) {
            return null;
        }
        boolean isFailedCast = !Run.SEES_CLASSES && actual.get(at).contains(ClassCastException.class.getName());
        return new Difference(
                steps.subList(0, at + 1), expected.get(at), (isFailedCast ? Run.REFUSED : "") + actual.get(at));
    }

    boolean isRepeatable(Difference difference) {
        for (int i = 0; i < CONFIRMATIONS; i++) {
            if (firstUnsteady(difference.steps) >= 0) {
                return false;
            }
        }
        Difference again = compare(difference.steps);
        return again != null && again.expected.equals(difference.expected);
    }

    /** Drops steps, and brings them home, for as long as the same step still differs in the same way. */
    Difference shrink(Difference found) {
        Predicate<Difference> isSame = other -> other != null
                && other.last().number() == found.last().number()
                && other.isRefusal() == found.isRefusal();
        Difference best = found;
        for (boolean hasShrunk = true; hasShrunk; ) {
            hasShrunk = false;
            for (int number = found.last().number(); number >= 0; number--) {
                for (List<Step> simpler : List.of(without(best.steps, number), atHome(best.steps, number))) {
                    Difference other = simpler.equals(best.steps) || !ends(simpler, found) ? null : compare(simpler);
                    if (isSame.test(other)) {
                        best = other;
                        hasShrunk = true;
                        break;
                    }
                }
            }
        }
        return best;
    }

    /** Drops a step, and those that need its result. */
    static List<Step> without(List<Step> steps, int number) {
        List<Integer> dropped = new ArrayList<>(List.of(number));
        List<Step> kept = new ArrayList<>();
        for (Step step : steps) {
            if (step.number() == number || dropped.stream().anyMatch(step::uses)) {
                dropped.add(step.number());
            } else {
                kept.add(step);
            }
        }
        return List.copyOf(kept);
    }

    private static boolean ends(List<Step> steps, Difference found) {
        return !steps.isEmpty()
                && steps.get(steps.size() - 1).number() == found.last().number();
    }

    private static List<Step> atHome(List<Step> steps, int number) {
        return steps.stream()
                .map(step -> step.number() == number ? step.inWorker(false) : step)
                .toList();
    }

    /** The second run is in the worker, where even a constant has another hash code. */
    private int firstUnsteady(List<Step> steps) {
        List<String> here = Run.outcomes(steps, null);
        int at = firstDifference(here, worker.outcomes(List.copyOf(steps)));
        // How deep a stack or how large a heap is differs with proxies.
        int exhausted = IntStream.range(0, here.size())
                .filter(i -> here.get(i).matches("(?s)refused.*|.*(StackOverflow|OutOfMemory)Error.*"))
                .findFirst()
                .orElse(-1);
        return at < 0 || (exhausted >= 0 && exhausted < at) ? exhausted : at;
    }

    private static int firstDifference(List<String> one, List<String> other) {
        return IntStream.range(0, Math.min(one.size(), other.size()))
                .filter(i -> !one.get(i).equals(other.get(i)))
                .findFirst()
                .orElse(-1);
    }
}
