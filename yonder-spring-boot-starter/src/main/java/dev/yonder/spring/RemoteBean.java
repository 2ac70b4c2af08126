package dev.yonder.spring;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.FactoryBean;

/**
 * Makes a proxy when it is first injected. Spring leaves the product of a factory alone, so it never calls the peer's
 * {@code @PostConstruct} method or its {@code close}.
 */
final class RemoteBean implements FactoryBean<Object>, DisposableBean {
    private final Class<?> type;
    private final Supplier<RemoteEntry.Opened> opener;

    private RemoteEntry.@Nullable Opened opened;

    RemoteBean(Class<?> type, Supplier<RemoteEntry.Opened> opener) {
        this.type = type;
        this.opener = opener;
    }

    @Override
    public Class<?> getObjectType() {
        return type;
    }

    @Override
    public synchronized Object getObject() {
        if (opened == null) {
            opened = opener.get();
        }
        return opened.proxy().get();
    }

    @Override
    public synchronized void destroy() {
        if (opened != null) {
            opened.close().run();
        }
    }
}
