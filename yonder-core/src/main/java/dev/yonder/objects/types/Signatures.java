package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists the classes that the public members of a class name. */
public final class Signatures {
    private Signatures() {}

    /** Gives each class with the first member that names it. Only a trusted peer can use the static members. */
    public static Map<Class<?>, String> classesIn(Class<?> owner, boolean withStatics) {
        Map<Class<?>, String> named = new LinkedHashMap<>();
        if (owner.isSealed()) {
            for (Class<?> permitted : owner.getPermittedSubclasses()) {
                named.put(permitted, owner.getSimpleName());
            }
        }
        try {
            addSignatures(owner, new View(List.of(JavaType.of((Type) owner)), List.of(), List.of()), named);
            if (withStatics) {
                addSignatures(owner, new View(owner), named);
            }
        } catch (RefusedException unreadable) {
            // Whoever uses the class is told so.
        }
        named.keySet().removeIf(type -> type.isPrimitive() || type == Object.class);
        return named;
    }

    private static void addSignatures(Class<?> owner, View view, Map<Class<?>, String> named) {
        for (Operation operation : view.operations()) {
            if (Classes.isJdk(Members.owner(operation.executable())) && !Classes.isJdk(owner)) {
                // What every enum or list inherits would bury what is particular to the class.
                continue;
            }
            Stream.concat(Stream.of(operation.result()), operation.parameters().stream())
                    .flatMap(type -> type.classes().stream())
                    .forEach(type -> named.putIfAbsent(type, operation.label()));
        }
        view.fields()
                .forEach((name, field) -> field.type()
                        .classes()
                        .forEach(type -> named.putIfAbsent(
                                type, Members.owner(field.field()).getSimpleName() + "." + name)));
    }
}
