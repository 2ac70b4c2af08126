package dev.yonder.bench.report;

import java.util.ArrayList;
import java.util.List;

/** Text in aligned columns. */
public final class Grid {
    private final int leftAligned;
    private final List<List<String>> lines = new ArrayList<>();

    /** Aligns the first {@code leftAligned} columns to the left, and the others to the right. */
    public Grid(int leftAligned) {
        this.leftAligned = leftAligned;
    }

    /** Adds a line. */
    public void add(String... cells) {
        lines.add(List.of(cells));
    }

    @Override
    public String toString() {
        int[] widths = new int[lines.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                widths[i] = Math.max(widths[i], line.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringBuilder cells = new StringBuilder();
            for (int i = 0; i < line.size(); i++) {
                String padding = " ".repeat(widths[i] - line.get(i).length());
                cells.append("  ").append(i < leftAligned ? line.get(i) + padding : padding + line.get(i));
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
