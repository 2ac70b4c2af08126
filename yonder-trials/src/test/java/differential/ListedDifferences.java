package differential;

/** Recognises the differences that docs/boxing.md lists as ones that cannot be removed. */
final class ListedDifferences {
    private ListedDifferences() {}

    static boolean explain(Comparison.Difference difference) {
        return false;
    }
}
