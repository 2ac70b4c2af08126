package dev.yonder.spring;

import dev.yonder.api.Worker;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The properties under {@code yonder.workers.NAME}. */
record WorkerEntry(
        Class<?> type,
        @Nullable String implementation,
        @DefaultValue List<String> jvmFlags,
        @DefaultValue List<String> byValue,
        @Nullable Duration callTimeout)
        implements RemoteEntry {

    WorkerEntry {
        Entries.require(type, "type");
    }

    @Override
    public Opened open(String name, BeanFactory beans) {
        Worker<?> worker = Entries.builder(name, beans, options -> {
                    byValue.forEach(options::byValue);
                    Entries.ifSet(callTimeout, options::callTimeout);
                })
                .worker()
                .jvmFlags(jvmFlags.toArray(String[]::new))
                .spawnAs(type, implementation != null ? implementation : type.getName());
        return new Opened(worker::proxy, worker::close);
    }
}
