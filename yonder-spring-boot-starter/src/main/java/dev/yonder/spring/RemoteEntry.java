package dev.yonder.spring;

import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;

/** The properties of a bean that is in another process. */
interface RemoteEntry {
    /** A way to the bean, which has to be closed. */
    record Opened(Supplier<Object> proxy, Runnable close) {}

    Class<?> type();

    Opened open(String name, BeanFactory beans);
}
