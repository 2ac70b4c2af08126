package dev.yonder.spring;

import dev.yonder.YonderBuilder;

/** A bean that sets the options which have no property, such as TLS, adapters and limits. */
@FunctionalInterface
public interface YonderCustomizer {
    /** Is called for each server, proxy and worker, with its name in the properties, after those have been applied. */
    void customize(String name, YonderBuilder builder);
}
