package dev.yonder.objects.values;

import java.net.InetAddress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the form of a JDK value type. The tables behind it are switches, so asking for one kind loads and links that
 * kind alone.
 */
public final class JdkValues {
    private static final Set<String> MUTABLE = Set.of(
            "java.util.Date",
            "java.sql.Date",
            "java.sql.Time",
            "java.sql.Timestamp",
            "java.util.TimeZone",
            "java.util.IntSummaryStatistics",
            "java.util.LongSummaryStatistics",
            "java.util.DoubleSummaryStatistics");

    private JdkValues() {}

    /** Returns the form for instances of exactly this class, or null. Any path has one, which refuses foreign ones. */
    public static @Nullable ValueForm of(Class<?> runtimeClass) {
        if (Path.class.isAssignableFrom(runtimeClass)) {
            return named(Path.class.getName());
        }
        ClassLoader loader = runtimeClass.getClassLoader();
        if (loader != null && loader != ClassLoader.getPlatformClassLoader()) {
            return null;
        }
        ValueForm exact = named(runtimeClass.getName());
        return exact != null ? exact : ofImplementation(runtimeClass);
    }

    /** Returns the form of this {@linkplain ValueForm#kind kind}, or null if this runtime has none. */
    public static @Nullable ValueForm named(String kind) {
        if (kind.startsWith("java.time.")) {
            return TimeForms.named(kind);
        }
        if (kind.startsWith("java.net.")) {
            return NetForms.named(kind);
        }
        if (kind.startsWith("java.sql.")) {
            return ModuleLayer.boot().findModule("java.sql").isPresent() ? SqlForms.named(kind) : null;
        }
        return BaseForms.named(kind);
    }

    /** Whether the values of a {@linkplain ValueForm#kind kind} have methods that change them. */
    public static boolean isMutableKind(String kind) {
        return MUTABLE.contains(kind);
    }

    /** Whether it is a value only when finished: a collector passes such an object around in order to fill it. */
    public static boolean isAccumulator(Object value) {
        return value instanceof IntConsumer || value instanceof DoubleConsumer;
    }

    private static @Nullable ValueForm ofImplementation(Class<?> type) {
        if (type.getName().equals("sun.util.calendar.ZoneInfo")) {
            return named("java.util.TimeZone");
        }
        for (Class<?> family : new Class<?>[] {ZoneId.class, Charset.class, InetAddress.class}) {
            if (family.isAssignableFrom(type)) {
                return named(family.getName());
            }
        }
        return null;
    }
}
