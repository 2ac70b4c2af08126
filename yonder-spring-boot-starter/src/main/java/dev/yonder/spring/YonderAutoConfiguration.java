package dev.yonder.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Serves the beans under {@code yonder.servers}, and defines a bean for each entry of {@code yonder.proxies} and
 * {@code yonder.workers}. Without such properties it does nothing.
 */
@AutoConfiguration
@Import(RemoteBeanRegistrar.class)
@SuppressWarnings("exports") // Only Spring reads the annotation.
public final class YonderAutoConfiguration {
    YonderAutoConfiguration() {}

    @Bean
    YonderServers yonderServers(ApplicationContext context) {
        return new YonderServers(context, Entries.read(context.getEnvironment(), "servers", ServerEntry.class));
    }
}
