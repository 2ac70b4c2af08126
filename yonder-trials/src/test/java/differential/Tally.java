package differential;

import java.util.regex.Pattern;

/** What has been done so far. */
final class Tally {
    long seeds;

    /** Steps whose outcome was compared with the local one. */
    long calls;

    /** Steps that were left out, since two local runs disagreed on them. */
    long unsteady;

    long refusals;

    /** Differences that docs/boxing.md lists as ones that cannot be removed. */
    long listed;

    long findings;

    /** Adds the numbers in another's text. */
    void add(String text) {
        long[] counts = Pattern.compile("=(\\d+)")
                .matcher(text)
                .results()
                .mapToLong(count -> Long.parseLong(count.group(1)))
                .toArray();
        seeds += counts[0];
        calls += counts[1];
        unsteady += counts[2];
        refusals += counts[3];
        listed += counts[4];
        findings += counts[5];
    }

    @Override
    public String toString() {
        return "seeds=%d calls=%d unsteady=%d refusals=%d listed=%d findings=%d"
                .formatted(seeds, calls, unsteady, refusals, listed, findings);
    }
}
