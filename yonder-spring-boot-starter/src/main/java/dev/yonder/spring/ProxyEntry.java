package dev.yonder.spring;

import dev.yonder.api.Connection;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The properties under {@code yonder.proxies.NAME}. */
record ProxyEntry(
        String address,
        Class<?> type,
        @Nullable String token,
        boolean trustPeers,
        @DefaultValue List<String> byValue,
        @DefaultValue("true") boolean reconnect,
        @Nullable Duration connectTimeout,
        @Nullable Duration waitForServer,
        @Nullable Duration callTimeout)
        implements RemoteEntry {

    ProxyEntry {
        Entries.require(address, "address");
        Entries.require(type, "type");
    }

    @Override
    public Opened open(String name, BeanFactory beans) {
        Connection connection = Entries.builder(name, beans, options -> {
                    Entries.secure(options, token, trustPeers);
                    byValue.forEach(options::byValue);
                    Entries.ifSet(connectTimeout, options::connectTimeout);
                    Entries.ifSet(waitForServer, options::waitForServer);
                    Entries.ifSet(callTimeout, options::callTimeout);
                    if (reconnect) {
                        options.reconnect();
                    }
                })
                .connect(address);
        return new Opened(() -> connection.root(type), connection::close);
    }
}
