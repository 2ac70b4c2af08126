package differential;

import dev.yonder.Yonder;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the differences that docs/boxing.md lists. It is given the shortest program that shows one. */
final class ListedDifferences {
    private static final Pattern CALLS = Pattern.compile(Run.CALLED + ".*?(?=" + Run.LEAVING + "|$)", Pattern.DOTALL);

    private final Site worker;

    ListedDifferences(Site worker) {
        this.worker = worker;
    }

    boolean explain(Comparison.Difference difference) {
        List<Object> local = Run.results(difference.steps(), null);
        List<Object> again = Run.results(difference.steps(), null);
        List<Object> mixed = Run.results(difference.steps(), worker);
        return showsProxyClass(difference)
                || onlyReadsAhead(difference)
                || hidesFailedToString(difference)
                || IntStream.range(0, local.size())
                        .filter(i -> local.get(i) != null && mixed.get(i) != null)
                        .anyMatch(i -> equalsOnlyItself(local.get(i))
                                || isAnotherProcessesStatic(local.get(i), again.get(i), mixed.get(i))
                                || lacksItsClass(local.get(i), mixed.get(i)));
    }

    /** Without the agent, {@code getClass()} gives the generated class. */
    private static boolean showsProxyClass(Comparison.Difference difference) {
        return !Run.SEES_CLASSES && difference.actual().contains("$Yonder$");
    }

    /** A proxy's {@code toString} never throws. */
    private static boolean hidesFailedToString(Comparison.Difference difference) {
        return difference.expected().startsWith(Run.UNSHOWN)
                && difference.actual().startsWith("@");
    }

    /** An iterator reads ahead, so the function behind a lazy view is called more often. */
    private static boolean onlyReadsAhead(Comparison.Difference difference) {
        String expected = difference.expected();
        String actual = difference.actual();
        return actual.length() > expected.length()
                && CALLS.matcher(actual)
                        .replaceAll("")
                        .equals(CALLS.matcher(expected).replaceAll(""))
                && difference.steps().stream()
                        .limit(difference.steps().size() - 1)
                        .anyMatch(step -> step.arguments().stream().anyMatch(Argument.Lambda.class::isInstance));
    }

    /** A copy has an identity of its own, which shows if the value is not equal to a faithful copy. */
    private boolean equalsOnlyItself(Object value) {
        if (value.getClass().isArray()) {
            return false;
        }
        Object copy;
        try {
            copy = worker.echo(value);
        } catch (RuntimeException refused) {
            return false;
        }
        try {
            return Text.of(copy).equals(Text.of(value)) && !Objects.equals(value, copy);
        } catch (RuntimeException cannotCompare) {
            return copy != value;
        }
    }

    /** Static state belongs to each process: what is one object in every local run is a proxy in the other process. */
    private boolean isAnotherProcessesStatic(Object local, Object again, Object mixed) {
        return local == again && (Yonder.isProxy(mixed) || worker.getsProxyOf(local));
    }

    /** Without the agent a proxy may be of a superclass, and Yonder does not look for a library's own tests of that. */
    private static boolean lacksItsClass(Object local, Object mixed) {
        return !Run.SEES_CLASSES
                && Api.isPublic(local.getClass())
                && Yonder.isProxy(mixed)
                && !local.getClass().isInstance(mixed);
    }
}
