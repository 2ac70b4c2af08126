package dev.yonder.spring;

import dev.yonder.api.Server;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.SmartLifecycle;

/**
 * The servers under {@code yonder.servers}. They start once every bean is ready, and finish their running calls before
 * any bean is destroyed.
 */
public final class YonderServers implements SmartLifecycle {
    private final BeanFactory beans;
    private final Map<String, ServerEntry> entries;
    private final Map<String, Server> running = new ConcurrentHashMap<>();

    YonderServers(BeanFactory beans, Map<String, ServerEntry> entries) {
        this.beans = beans;
        this.entries = entries;
    }

    /**
     * Returns a running server, which knows its port and its clients.
     *
     * @throws IllegalArgumentException if none of that name is running
     */
    public Server get(String name) {
        Server server = running.get(name);
        if (server == null) {
            throw new IllegalArgumentException(
                    "yonder.servers." + name + " is not running; those that are running are " + running.keySet());
        }
        return server;
    }

    @Override
    public void start() {
        entries.forEach((name, entry) -> {
            try {
                running.put(name, entry.serve(name, beans));
            } catch (RuntimeException e) {
                // Spring stops only what has started, and an open server would keep the program up.
                stop();
                throw new IllegalStateException("yonder.servers." + name + ": " + e.getMessage(), e);
            }
        });
    }

    @Override
    public void stop() {
        running.values().forEach(Server::close);
        running.clear();
    }

    @Override
    public boolean isRunning() {
        return !running.isEmpty();
    }
}
