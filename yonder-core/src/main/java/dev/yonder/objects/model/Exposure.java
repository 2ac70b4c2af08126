package dev.yonder.objects.model;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a peer learns of an exported object's type. {@link RemoteType} is the other end's reading of it. */
public record Exposure(View view, Traits traits) {
    public Map<String, @Nullable Object> describe() {
        List<String> shown = new ArrayList<>();
        Set<String> supertypes = new LinkedHashSet<>();
        for (JavaType type : view.allTypes()) {
            shown.add(type.raw().getName());
            Classes.supertypes(type.raw()).forEach(supertype -> supertypes.add(supertype.getName()));
        }
        List<Object> fields = new ArrayList<>();
        view.fields()
                .forEach((name, field) -> fields.add(Map.of(
                        "name",
                        name,
                        "declaration",
                        (Modifier.isFinal(field.field().getModifiers()) ? "final " : "") + field.type() + " " + name)));

        Map<String, @Nullable Object> description = new LinkedHashMap<>();
        description.put("name", view.name());
        description.put("types", shown);
        description.put("supertypes", List.copyOf(supertypes));
        description.put(
                "methods", view.operations().stream().map(Exposure::describe).toList());
        description.put("fields", fields);
        Operation functional = view.functional();
        description.put("functional", functional == null ? null : functional.name());
        traits.writeTo(description);
        Class<?> type = view.staticsOf();
        if (type != null) {
            List<String> parents =
                    Classes.supertypes(type).stream().map(Class::getName).toList();
            description.put("class", Map.of("name", type.getName(), "supertypes", parents));
        }
        return description;
    }

    private static Map<String, Object> describe(Operation operation) {
        Map<String, Object> method = new LinkedHashMap<>();
        method.put("name", operation.name());
        method.put("declaration", operation.toString());
        method.put("signatures", List.copyOf(operation.signatures()));
        method.put(
                "parameters",
                operation.parameters().stream()
                        .map(type -> type.raw().getTypeName())
                        .toList());
        method.put("names", operation.parameterNames());
        method.put("varargs", operation.executable().isVarArgs());
        method.put("async", operation.returnsFuture());
        return method;
    }
}
