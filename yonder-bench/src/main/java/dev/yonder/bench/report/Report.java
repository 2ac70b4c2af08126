package dev.yonder.bench.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A whole run, as its JSON file holds it. */
public record Report(String command, String date, String machine, List<Row> rows) {
    private static final Gson JSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    /** Reads a run that {@link #write} saved. */
    public static Report read(Path file) throws IOException {
        try {
            Report report = JSON.fromJson(Files.readString(file), Report.class);
            if (report == null || report.rows == null) {
                throw new JsonParseException("it has no rows");
            }
            return report;
        } catch (JsonParseException e) {
            throw new IllegalArgumentException(file + " is not a report that --json saved", e);
        }
    }

    /** Saves the run. */
    public void write(Path file) throws IOException {
        Files.writeString(file, JSON.toJson(this) + "\n");
    }

    /** Returns whether a contender hung, died or gave a wrong result. */
    public boolean hasFailures() {
        return rows.stream().flatMap(row -> row.results().stream()).anyMatch(result -> result.failure() != null);
    }
}
