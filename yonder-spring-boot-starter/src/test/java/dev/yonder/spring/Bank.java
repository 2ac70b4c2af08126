package dev.yonder.spring;

import jakarta.annotation.PostConstruct;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

/** An application that knows nothing of Yonder. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class Bank {
    @Bean
    JdbcAccounts accounts(JdbcTemplate database) {
        return new JdbcAccounts(database);
    }

    @Bean
    @Scope("prototype")
    Basket basket() {
        return new Basket();
    }

    public interface Accounts {
        int balance(String owner);

        void transfer(String from, String to, int amount);
    }

    public static class OverdrawnException extends RuntimeException {
        OverdrawnException(String owner) {
            super(owner + " is overdrawn");
        }
    }

    @Transactional
    public static class JdbcAccounts implements InitializingBean, Accounts, AutoCloseable {
        private final JdbcTemplate database;
        private final AtomicInteger lifecycleCalls = new AtomicInteger();

        JdbcAccounts(JdbcTemplate database) {
            this.database = database;
        }

        @PostConstruct
        public void open() {
            lifecycleCalls.incrementAndGet();
        }

        @Override
        public void afterPropertiesSet() {
            database.execute("create table account(owner varchar, balance int) as values ('ann', 10), ('bob', 0)");
        }

        @Override
        public int balance(String owner) {
            return database.queryForObject("select balance from account where owner = ?", Integer.class, owner);
        }

        @Override
        public void transfer(String from, String to, int amount) {
            database.update("update account set balance = balance + ? where owner = ?", amount, to);
            database.update("update account set balance = balance - ? where owner = ?", amount, from);
            if (balance(from) < 0) {
                throw new OverdrawnException(from);
            }
        }

        public int lifecycleCalls() {
            return lifecycleCalls.get();
        }

        @Override
        public void close() {
            lifecycleCalls.incrementAndGet();
        }
    }

    public static class Basket {
        private int items;

        public int add() {
            return ++items;
        }

        public long pid() {
            return ProcessHandle.current().pid();
        }
    }
}
