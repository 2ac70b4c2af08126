package dev.yonder.cli.survey;

import dev.yonder.api.Crossing;
import dev.yonder.api.Crossing.Way;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints how types cross, grouped by the way. */
public final class Crossings {
    private Crossings() {}

    public static void print(List<Crossing> crossings, PrintWriter out) {
        for (Way way : Way.values()) {
            Map<String, Crossing> byName = new TreeMap<>();
            crossings.stream()
                    .filter(crossing -> crossing.way() == way)
                    .forEach(crossing -> byName.putIfAbsent(crossing.type().getTypeName(), crossing));
            if (!byName.isEmpty()) {
                out.println(heading(way) + " (" + byName.size() + ")");
            }
            byName.forEach((name, crossing) -> {
                boolean hasTrouble = way.compareTo(Way.PROXY) > 0;
                String user = hasTrouble && !crossing.usedBy().isEmpty() ? ", in " + crossing.usedBy() : "";
                String note = crossing.note().isEmpty() ? "" : (hasTrouble ? "\n      " : ": ") + crossing.note();
                out.println("  " + name + user + note);
            });
        }
    }

    private static String heading(Way way) {
        return switch (way) {
            case COPY -> "Copied";
            case MIRROR -> "Mirrored";
            case PROXY -> "Proxied";
            case AGENT -> "Proxied only with the agent";
            case REFUSED -> "Refused";
        };
    }
}
