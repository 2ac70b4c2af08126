package dev.yonder.bench.python;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One table of five mixed columns, as records and in a database. JPype makes it in its own process. */
public final class Trades {
    /** JPype's DB-API module makes a connection of its own to this. */
    private static final String URL = "jdbc:h2:mem:trades";

    private static final int COUNT = 100_000;
    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);

    private final List<Trade> trades = IntStream.range(0, COUNT)
            .mapToObj(i -> new Trade(i, "S" + i % 5000, i / 4.0, i % 3 == 0, START.plusSeconds(i)))
            .toList();
    private final Connection database = DriverManager.getConnection(URL);

    /** A row. */
    public record Trade(long id, String symbol, double price, boolean open, LocalDateTime at) {}

    /** Fills the database. */
    public Trades() throws SQLException {
        try (Statement create = database.createStatement()) {
            create.execute("create table trades (id bigint, symbol varchar, price double, open boolean, at timestamp)");
        }
        try (PreparedStatement insert = database.prepareStatement("insert into trades values (?, ?, ?, ?, ?)")) {
            for (Trade trade : trades) {
                Object[] cells = {trade.id, trade.symbol, trade.price, trade.open, trade.at};
                for (int i = 0; i < cells.length; i++) {
                    insert.setObject(i + 1, cells[i]);
                }
                insert.executeUpdate();
            }
        }
    }

    /** Returns a list that can change, and so stays in Java until it is read. */
    public List<Trade> records() {
        return new ArrayList<>(trades);
    }

    /** Returns a list that cannot change. */
    public List<Trade> fixedRecords() {
        return trades;
    }

    /** Returns every row. Closing the result closes its statement. */
    public ResultSet query() throws SQLException {
        Statement statement = database.createStatement();
        statement.closeOnCompletion();
        return statement.executeQuery("select * from trades");
    }
}
