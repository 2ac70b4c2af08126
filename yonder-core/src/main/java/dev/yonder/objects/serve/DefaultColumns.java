package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a table whose reader has named none, each with the steps of its {@link RowPath}. */
final class DefaultColumns {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");

    private DefaultColumns() {}

    /** Whether a later row may have columns that the first one lacks. */
    static boolean varyWithRow(Object row) {
        return row instanceof Map || row instanceof List || row.getClass().isArray();
    }

    static Map<String, List<?>> of(Object row, JavaType declared, @Nullable View view, ShownMembers members) {
        Map<String, List<?>> columns = new LinkedHashMap<>();
        if (members.isCopiedRecord(row, declared)) {
            Layout.of(row.getClass()).names().forEach(name -> columns.put(name, List.of(name)));
        } else if (row instanceof Map<?, ?> map) {
            for (Object key : map.keySet()) {
                if (!(key instanceof String name)) {
                    throw new RefusedException("a row is a map whose keys are not names; name the columns");
                }
                columns.put(name, List.of(name));
            }
        } else if (varyWithRow(row)) {
            long length = row instanceof List<?> list ? list.size() : Array.getLength(row);
            for (long i = 0; i < length; i++) {
                columns.put(Long.toString(i), List.of(i));
            }
        } else if (row instanceof Map.Entry) {
            List.of("key", "value").forEach(name -> columns.put(name, List.of(name)));
        } else if (view != null && !Classes.isJdk(row.getClass()) && !(row instanceof Enum)) {
            properties(row.getClass(), declared, view).forEach(name -> columns.put(name, List.of(name)));
        }
        return columns.isEmpty() && !varyWithRow(row) ? Map.of("value", List.of()) : columns;
    }

    /** The components of a declared record, for a table with no row to ask. */
    static Map<String, JavaType> ofRecord(JavaType declared) {
        Map<String, JavaType> columns = new LinkedHashMap<>();
        if (declared.raw().isRecord()) {
            Layout layout = Layout.of(declared.raw());
            layout.names()
                    .forEach(name -> columns.put(name, layout.types(declared).get(columns.size())));
        }
        return columns;
    }

    /** Only what the declared class has, since other rows may be of other subclasses. Reflection keeps no order of methods. */
    private static List<String> properties(Class<?> actual, JavaType declared, View view) {
        List<String> names = new ArrayList<>();
        view.fields().forEach((name, field) -> {
            if (isDeclared(Members.owner(field.field()), declared)) {
                names.add(name);
            }
        });
        for (Operation operation : view.operations()) {
            Matcher getter = GETTER.matcher(operation.name());
            if (getter.matches()
                    && operation.parameters().isEmpty()
                    && operation.result().raw() != void.class
                    && isDeclared(Members.owner(operation.executable()), declared)) {
                boolean isAcronym = !getter.group(2).isEmpty()
                        && Character.isUpperCase(getter.group(2).charAt(0));
                char first = getter.group(1).charAt(0);
                names.add((isAcronym ? first : Character.toLowerCase(first)) + getter.group(2));
            }
        }
        List<String> order = new ArrayList<>();
        for (Class<?> type = actual; type != null; type = type.getSuperclass()) {
            List<String> own = new ArrayList<>();
            for (Field field : Members.declaredFields(type)) {
                own.add(field.getName());
            }
            order.addAll(0, own);
        }
        names.sort(Comparator.<String>comparingInt(name -> order.contains(name) ? order.indexOf(name) : order.size())
                .thenComparing(Comparator.naturalOrder()));
        return names;
    }

    private static boolean isDeclared(Class<?> owner, JavaType declared) {
        return declared.raw() == Object.class || owner.isAssignableFrom(declared.raw());
    }
}
