package dev.yonder.spring;

import dev.yonder.YonderBuilder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The properties under {@code yonder.servers.NAME}. */
record ServerEntry(
        String address,
        @Nullable String bean,
        @Nullable Class<?> type,
        @Nullable String token,
        boolean trustPeers,
        @DefaultValue List<String> byValue,
        @Nullable Duration closeGrace) {

    ServerEntry {
        Entries.require(address, "address");
    }

    Server serve(String name, BeanFactory beans) {
        String beanName = bean != null ? bean : name;
        boolean isPerClient = beans.isPrototype(beanName);
        YonderBuilder builder = Entries.builder(name, beans, options -> {
            Entries.secure(options, token, trustPeers);
            byValue.forEach(options::byValue);
            Entries.ifSet(closeGrace, options::closeGrace);
            if (!isPerClient) {
                // A singleton is written to be called by many threads at once.
                options.dispatcher(Dispatcher.threaded());
            }
        });
        if (type != null) {
            return serveAs(type, builder, beans, beanName);
        }
        return isPerClient
                ? builder.serveEach(address, () -> beans.getBean(beanName))
                : builder.serve(address, beans.getBean(beanName));
    }

    private <T> Server serveAs(Class<T> api, YonderBuilder builder, BeanFactory beans, String beanName) {
        return beans.isPrototype(beanName)
                ? builder.serveEach(address, api, () -> beans.getBean(beanName, api))
                : builder.serve(address, api, beans.getBean(beanName, api));
    }
}
