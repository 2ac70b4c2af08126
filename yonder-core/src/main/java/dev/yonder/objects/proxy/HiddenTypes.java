package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types of an object that this process has, but that its proxy is not of. Code must not be misled by that. */
final class HiddenTypes {
    private static final Pattern GETTER = Pattern.compile("(get|is)\\p{Lu}.*");

    private final LocalTypes local;
    private final List<JavaType> presented;
    private final List<Class<?>> hidden = new ArrayList<>();

    /** The {@code real} types are nearest first. */
    HiddenTypes(LocalTypes local, List<Class<?>> real, List<JavaType> presented) {
        this.local = local;
        this.presented = presented;
        for (Class<?> type : real) {
            if (!isPresented(type)) {
                hidden.add(type);
            }
        }
    }

    /** Refuses the object if the program tests for one of these types, since that test would be false. */
    void requireUntested() {
        for (Class<?> type : hidden) {
            // Every program tests for some of the JDK's types, and a mere handle cannot be given any.
            String site = presented.isEmpty() && Classes.isJdk(type) ? null : local.program.siteOfTest(type);
            if (site != null) {
                throw new RefusedException("it is a " + type.getName() + ", and " + site
                        + " tests for that, but its proxy would not be one. " + remedy(type));
            }
        }
    }

    /** The nearest class with a getter or a public field that the proxy lacks, if there is one. */
    @Nullable
    Class<?> withMoreProperties() {
        for (Class<?> type : hidden) {
            // Serializers list a collection's elements, and ask for none of its properties.
            boolean isBean = !type.isInterface()
                    && !Classes.isJdk(type)
                    && !Collection.class.isAssignableFrom(type)
                    && !Map.class.isAssignableFrom(type);
            if (isBean && !presented.isEmpty() && hasMoreProperties(type)) {
                return type;
            }
        }
        return null;
    }

    /** What {@link PartialProxy#getMissingProperties} throws. */
    RefusedException partialProxy() {
        Class<?> type = Objects.requireNonNull(withMoreProperties());
        return new RefusedException("This proxy stands for a " + type.getName()
                + " but is not one, so reflection would miss some of its properties. " + remedy(type));
    }

    /** Says what would let the proxy be of {@code type}. */
    private String remedy(Class<?> type) {
        String allow = "Add .allow(" + Classes.literal(type) + ") to the builders of both ends.";
        if (type.isRecord() || type.isEnum()) {
            return allow;
        }
        try {
            SubclassProxy.of(type);
        } catch (RefusedException unfit) {
            return String.valueOf(unfit.getMessage());
        }
        return local.options.trustsPeers() ? "Declare it as that type." : allow;
    }

    private boolean hasMoreProperties(Class<?> type) {
        for (Method method : Members.methods(type)) {
            if (method.getParameterCount() == 0
                    && !Modifier.isStatic(method.getModifiers())
                    && (type.isRecord()
                            ? isComponent(type, method)
                            : GETTER.matcher(method.getName()).matches())
                    && !isPresented(method)) {
                return true;
            }
        }
        return Members.fields(type).stream()
                .anyMatch(field -> !Modifier.isStatic(field.getModifiers()) && !isPresented(Members.owner(field)));
    }

    private static boolean isComponent(Class<?> type, Method method) {
        return Arrays.stream(type.getRecordComponents())
                .anyMatch(component -> component.getName().equals(method.getName()));
    }

    private boolean isPresented(Method getter) {
        return Members.owner(getter) == Object.class
                || presented.stream()
                        .flatMap(type -> Members.methods(type.raw()).stream())
                        .anyMatch(method -> method.getName().equals(getter.getName()));
    }

    private boolean isPresented(Class<?> type) {
        for (JavaType other : presented) {
            if (type.isAssignableFrom(other.raw())) {
                return true;
            }
        }
        return false;
    }
}
