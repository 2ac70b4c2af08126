package dev.yonder.bench.report;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Draws how many times better than the best peer Yonder is on each workload, as SVG on a logarithmic axis. */
public final class Chart {
    private static final int WIDTH = 900;
    private static final int LEFT = 215;
    private static final int RIGHT = 670;
    private static final int RATIOS = 716;
    private static final int TOP = 104;
    private static final int BAR = 14;
    private static final int GAP = 14;
    private static final String INK = "#1f2933";
    private static final String FAINT = "#616e7c";

    private static final String MISSED = "#c62828";

    private record Series(String peer, String label, String colour, int legendX) {}

    private static final List<Series> SERIES = List.of(
            new Series("yonder-shm", "shm:// against any transport", "#0b5cad", 20),
            new Series("yonder-unix", "unix:// against unix sockets", "#3aa7a3", 245),
            new Series("yonder-tcp", "tcp:// against TCP", "#e69f00", 470));

    private final StringBuilder svg = new StringBuilder();
    private final List<Row> rows;
    private final double least;
    private final double most;

    private Chart(List<Row> rows) {
        this.rows = rows;
        double[] ratios = rows.stream()
                .flatMap(row -> row.verdicts().stream())
                .flatMapToDouble(verdict -> DoubleStream.of(1, verdict.ratio(), verdict.target()))
                .sorted()
                .toArray();
        least = ratios[0] / 1.15;
        most = ratios[ratios.length - 1] * 1.15;
    }

    /** Draws the rows of the calls suite in the free placement. */
    public static String of(Report report) {
        List<Row> rows = report.rows().stream()
                .filter(row -> row.heading().suite().equals("calls")
                        && row.heading().placement().equals("free"))
                .filter(row -> !row.verdicts().isEmpty())
                .toList();
        if (rows.isEmpty()) {
            throw new IllegalArgumentException(
                    "the chart needs the calls suite in the free placement, with Yonder and a peer");
        }
        return new Chart(rows).draw(report.machine());
    }

    private String draw(String machine) {
        int bottom = TOP
                + rows.stream()
                        .mapToInt(row -> row.verdicts().size() * BAR + GAP)
                        .sum();
        int height = bottom + 52;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' font-family='sans-serif'>",
                WIDTH, height);
        box(0, 0, WIDTH, height, "#ffffff");
        text(20, 32, 18, INK, "start", "Yonder's speed, as a multiple of the best peer's");
        legend();
        axis(bottom);
        int y = TOP + GAP / 2;
        for (Row row : rows) {
            text(
                    LEFT - 12,
                    y + row.verdicts().size() * BAR / 2 + 4,
                    13,
                    INK,
                    "end",
                    row.heading().title());
            for (Verdict verdict : row.verdicts()) {
                bar(verdict, y);
                y += BAR;
            }
            y += GAP;
        }
        text(
                20,
                height - 12,
                11,
                FAINT,
                "start",
                machine + ". Median times, or calls a second, from one interleaved run.");
        return svg.append("</svg>\n").toString();
    }

    private void legend() {
        for (Series series : SERIES) {
            box(series.legendX(), 51, 12, 12, series.colour());
            text(series.legendX() + 18, 62, 12, INK, "start", series.label());
        }
        box(635, 50, 2, BAR, INK);
        text(645, 62, 12, INK, "start", "target");
        text(700, 62, 12, MISSED, "start", "red: short of it");
        text(RATIOS, TOP - 8, 11, FAINT, "end", "ratio");
        text(RATIOS + 64, TOP - 8, 11, FAINT, "end", "Yonder");
        text(WIDTH - 16, TOP - 8, 11, FAINT, "end", "best peer");
    }

    private void axis(int bottom) {
        for (double tick : new double[] {0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100}) {
            if (tick >= least && tick <= most) {
                box(x(tick), TOP, 1, bottom - TOP, tick == 1 ? FAINT : "#e4e7eb");
                text(x(tick), TOP - 8, 11, FAINT, "middle", Units.number(tick) + "x");
                text(x(tick), bottom + 16, 11, FAINT, "middle", Units.number(tick) + "x");
            }
        }
    }

    private void bar(Verdict verdict, int y) {
        String colour = SERIES.stream()
                .filter(series -> series.peer().equals(verdict.ours()))
                .findFirst()
                .orElseThrow()
                .colour();
        int end = x(verdict.ratio());
        box(Math.min(x(1), end), y + 1, Math.abs(end - x(1)), BAR - 2, colour);
        box(x(verdict.target()) - 1, y + 1, 2, BAR - 2, INK);

        text(RATIOS, y + 11, 11, verdict.met() ? INK : MISSED, "end", Units.number(verdict.ratio()) + "x");
        text(RATIOS + 64, y + 11, 11, INK, "end", verdict.metric().format(verdict.oursNanos()));
        String library = verdict.best().substring(0, verdict.best().indexOf('-'));
        text(
                WIDTH - 16,
                y + 11,
                11,
                FAINT,
                "end",
                library + " " + verdict.metric().format(verdict.bestNanos()));
    }

    private int x(double ratio) {
        return LEFT + (int) Math.round((RIGHT - LEFT) * Math.log(ratio / least) / Math.log(most / least));
    }

    private void box(int x, int y, int width, int height, String colour) {
        add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", x, y, width, height, colour);
    }

    private void text(int x, int y, int size, String colour, String anchor, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replaceAll("(?<=\\d) us\\b", " &#181;s");
        add(
                "<text x='%d' y='%d' font-size='%d' fill='%s' text-anchor='%s'>%s</text>",
                x, y, size, colour, anchor, escaped);
    }

    @FormatMethod
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
