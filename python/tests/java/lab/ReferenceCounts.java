package lab;

import dev.yonder.api.Connection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/** Reads a connection's tables, which the public API does not show. */
final class ReferenceCounts {
    private ReferenceCounts() {}

    @SuppressWarnings("unchecked") // Both tables map ids to counts.
    static Map<Long, Long> of(Connection connection, String tableName) throws ReflectiveOperationException {
        Object table = field(connection, tableName);
        Method counts = table.getClass().getDeclaredMethod("counts");
        counts.setAccessible(true);
        return Map.copyOf((Map<Long, Long>) counts.invoke(table));
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
