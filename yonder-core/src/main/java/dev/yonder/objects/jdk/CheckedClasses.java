package dev.yonder.objects.jdk;

import java.lang.invoke.MethodHandles;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/**
 * The JDK's classes that a proxy may extend although an audit of their bytecode cannot tell that its empty fields do no
 * harm. Each was checked against the sources of JDK 17 and 25.
 */
public final class CheckedClasses {
    private static final Set<String> NAMES = Set.of(
            // A thread's map reads a thread-local's fields only once that is in it, and a proxy never is.
            "java.lang.ThreadLocal",
            // Their final methods only report on their queues, and throw on a proxy's empty field.
            "java.util.concurrent.Semaphore",
            "java.util.concurrent.locks.ReentrantLock",
            "java.util.concurrent.locks.ReentrantReadWriteLock",
            "java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock",
            "java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock",
            // Only their views read their fields, and a view is always made by the original.
            "java.util.LinkedHashMap",
            "java.util.TreeMap",
            "java.util.concurrent.ConcurrentSkipListMap",
            // The equals of a local one throws on a proxy's empty table.
            "java.util.IdentityHashMap",
            // See prepare.
            "java.util.Properties",
            // Their final methods only call others. A local format does not equal a proxy, whose class differs.
            "java.text.Collator",
            "java.text.DateFormat",
            "java.text.Format",
            "java.text.NumberFormat",
            "java.text.SimpleDateFormat");

    private CheckedClasses() {}

    public static boolean contains(Class<?> type) {
        return NAMES.contains(type.getName());
    }

    /** Whether {@link #prepare} fills a field, which only a generated subclass lets it do. */
    public static boolean needsPreparing(Class<?> type) {
        return Properties.class.isAssignableFrom(type);
    }

    /** Gives a new proxy what the JDK's code reads from it directly. */
    public static void prepare(Object proxy) {
        if (proxy instanceof Properties properties) {
            Class<?> type = proxy.getClass();
            CheckedClasses.class.getModule().addReads(type.getModule());
            try {
                MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                        .findVarHandle(Properties.class, "defaults", Properties.class)
                        .set(proxy, new Defaults(properties));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the defaults of a " + type.getName() + " cannot be set", e);
            }
        }
    }

    /**
     * After {@code new Properties(proxy)}, a listing of names follows the proxy's field {@code defaults}, and asks what
     * it finds there for its entries. These are all that the original has, with its own defaults.
     */
    private static final class Defaults extends Properties {
        private static final Object NOT_A_STRING = new Object();

        private final transient Properties proxy;

        Defaults(Properties proxy) {
            this.proxy = proxy;
        }

        @Override
        public Set<Map.Entry<Object, Object>> entrySet() {
            Map<Object, Object> all = new HashMap<>();
            for (Object name : names()) {
                all.put(name, Objects.requireNonNullElse(proxy.getProperty((String) name), NOT_A_STRING));
            }
            return all.entrySet();
        }

        private Collection<?> names() {
            try {
                return Collections.list(proxy.propertyNames());
            } catch (ClassCastException keyIsNotAString) {
                return proxy.stringPropertyNames();
            }
        }
    }
}
