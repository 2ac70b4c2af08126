package dev.yonder.trials;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring keeps a transaction in thread-locals. Four threads get the same outcome from a worker as they do locally. */
class TransactionsTrial {
    private static final String URL = "jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1";
    private static final String INSERT = "insert into entry values (?, ?)";
    private static final int THREADS = 4;
    private static final int ROUNDS = 200;

    @Test
    void aWorkerGivesTheLocalOutcome() throws Exception {
        DataSource local = new DriverManagerDataSource(URL);
        List<Object> expected = outcome(new DataSourceTransactionManager(local), new JdbcTemplate(local));

        try (Worker<?> worker = Yonder.worker().start()) {
            DataSource source = worker.call(() -> new DriverManagerDataSource(URL));
            // The class itself has final methods that use its fields, so the interface is named.
            PlatformTransactionManager manager =
                    worker.<PlatformTransactionManager>call(() -> new DataSourceTransactionManager(source));
            JdbcTemplate jdbc = worker.call(() -> new JdbcTemplate(source));
            assertEquals(expected, outcome(manager, jdbc));
        }
    }

    private static List<Object> outcome(PlatformTransactionManager manager, JdbcTemplate jdbc) throws Exception {
        jdbc.execute("create table entry (owner int, turn int, primary key (owner, turn))");
        CyclicBarrier allOpen = new CyclicBarrier(THREADS);
        List<Callable<List<Object>>> callers = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int owner = i;
            callers.add(() -> transact(manager, jdbc, owner, allOpen));
        }
        List<Object> outcome = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<List<Object>> seen : threads.invokeAll(callers)) {
                outcome.add(seen.get());
            }
        } finally {
            threads.shutdown();
        }
        List<String> rows = jdbc.query(
                "select * from entry order by owner, turn",
                (row, index) -> row.getInt("owner") + "/" + row.getInt("turn"));
        assertEquals(THREADS * ROUNDS / 2, rows.size());
        outcome.add(List.copyOf(rows));
        return outcome;
    }

    /** Commits every other round. The four threads have their transactions open at the same time. */
    private static List<Object> transact(
            PlatformTransactionManager manager, JdbcTemplate jdbc, int owner, CyclicBarrier allOpen) throws Exception {
        List<Object> seen = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            TransactionStatus status = manager.getTransaction(new DefaultTransactionDefinition());
            jdbc.update(INSERT, owner, round);
            allOpen.await(30, TimeUnit.SECONDS);
            seen.add(status.isNewTransaction());
            seen.add(jdbc.queryForObject("select count(*) from entry where turn = ?", Integer.class, round));
            allOpen.await(30, TimeUnit.SECONDS);
            if ((owner + round) % 2 == 0) {
                manager.commit(status);
            } else {
                manager.rollback(status);
            }
            seen.add(status.isCompleted());
        }
        assertThrows(
                DuplicateKeyException.class,
                () -> new TransactionTemplate(manager).executeWithoutResult(status -> {
                    jdbc.update(INSERT, owner, ROUNDS);
                    jdbc.update(INSERT, owner, ROUNDS);
                }));
        return seen;
    }
}
