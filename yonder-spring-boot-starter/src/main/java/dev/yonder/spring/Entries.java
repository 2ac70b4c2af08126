package dev.yonder.spring;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Interceptor;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** What the entries for servers, proxies and workers have in common. */
final class Entries {
    private Entries() {}

    /** The entries under {@code yonder.KIND}, by name. An unknown key fails, since it may be a misspelt token. */
    static <E> Map<String, E> read(Environment environment, String kind, Class<E> type) {
        Map<String, E> entries = new LinkedHashMap<>(Binder.get(environment)
                .bind(
                        "yonder." + kind,
                        Bindable.mapOf(String.class, type),
                        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
                .orElse(Map.of()));
        // An environment variable that overrides a part of "orderService" also makes a whole entry "orderservice".
        for (String name : Map.copyOf(entries).keySet()) {
            String inEnvironment = name.replace("-", "").toLowerCase(Locale.ROOT);
            if (!inEnvironment.equals(name)) {
                entries.remove(inEnvironment);
            }
        }
        return entries;
    }

    /** A builder with an entry's {@code properties}, and then the context's interceptors and customizers. */
    static YonderBuilder builder(String name, BeanFactory beans, Consumer<YonderBuilder> properties) {
        YonderBuilder builder = Yonder.builder();
        properties.accept(builder);
        beans.getBeanProvider(Interceptor.class).orderedStream().forEach(builder::intercept);
        beans.getBeanProvider(YonderCustomizer.class)
                .orderedStream()
                .forEach(customizer -> customizer.customize(name, builder));
        return builder;
    }

    static void require(@Nullable Object value, String key) {
        if (value == null) {
            throw new IllegalArgumentException("it needs the key " + key);
        }
    }

    static <T> void ifSet(@Nullable T value, Consumer<T> option) {
        if (value != null) {
            option.accept(value);
        }
    }

    static void secure(YonderBuilder builder, @Nullable String token, boolean trustPeers) {
        // Spring's binder leaves a placeholder that it cannot resolve as it is, which anyone could guess.
        if (token != null && token.strip().startsWith("${")) {
            throw new IllegalArgumentException("the token is the placeholder " + token + "; set that variable");
        }
        ifSet(token, builder::token);
        if (trustPeers) {
            builder.trustPeers();
        }
    }
}
