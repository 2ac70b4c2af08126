package differential;

/** Recognises the differences that docs/boxing.md lists as ones that cannot be removed. */
final class ListedDifferences {
    private ListedDifferences() {}

    static boolean explain(Comparison.Difference difference) {
        return showsProxyClass(difference);
    }

    /** Without the agent, {@code getClass()} gives the generated class. */
    private static boolean showsProxyClass(Comparison.Difference difference) {
        return !Run.SEES_CLASSES && difference.actual().contains("$Yonder$");
    }
}
