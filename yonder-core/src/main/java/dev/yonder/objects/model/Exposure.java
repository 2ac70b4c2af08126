package dev.yonder.objects.model;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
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
        Map<String, @Nullable Object> description = new LinkedHashMap<>();
        description.put("name", view.name());
        description.put("types", shown);
        description.put("supertypes", List.copyOf(supertypes));
        description.putAll(describeMembers(view.operations(), view.fields()));
        Operation functional = view.functional();
        description.put("functional", functional == null ? null : functional.name());
        traits.writeTo(description);
        Class<?> type = view.staticsOf();
        if (type != null) {
            description.put("class", describeClass(type));
        }
        return description;
    }

    /** The {@code methods} and {@code fields} of a description. */
    public static Map<String, Object> describeMembers(List<Operation> methods, Map<String, View.PublicField> fields) {
        List<Object> described = new ArrayList<>();
        fields.forEach((name, field) -> described.add(Map.of(
                "name",
                name,
                "declaration",
                (Modifier.isFinal(field.field().getModifiers()) ? "final " : "") + field.type() + " " + name,
                "generic",
                Members.typeOf(field.field()) instanceof TypeVariable)));
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("methods", methods.stream().map(Exposure::describe).toList());
        members.put("fields", described);
        return members;
    }

    private static Map<String, Object> describeClass(Class<?> type) {
        Map<String, String> nested = new LinkedHashMap<>();
        Members.nestedClasses(type).forEach(member -> nested.putIfAbsent(member.getSimpleName(), member.getName()));
        List<String> parents =
                Classes.supertypes(type).stream().map(Class::getName).toList();
        return Map.of("name", type.getTypeName(), "supertypes", parents, "nested", nested);
    }

    /** Whether a value's field or column names could matter anywhere in that type. */
    private static boolean takesNames(JavaType type) {
        return type.classes().stream().anyMatch(named -> named.isRecord() || Map.class.isAssignableFrom(named));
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
        if (operation.parameters().stream().anyMatch(Exposure::takesNames)) {
            method.put("takes_names", true);
        }
        if (operation.executable() instanceof Method declared
                && declared.getGenericReturnType() instanceof TypeVariable) {
            method.put("generic", true);
        }
        return method;
    }
}
