package dev.yonder.objects.model;

import dev.yonder.objects.blank.Blanks;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Generated;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Vector;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a holder has to know about an object's real class, to tell what it can do without a call.
 *
 * @param classes the names of the class and its supertypes that the holder is not shown, nearest first
 * @param equalsOwner the class that overrides {@code equals}, if any does
 * @param isCollection whether it can be iterated through a cursor
 * @param isOrdinary whether it is traversed by the JDK's own code, and so exactly as its iterator would
 * @param isConcurrent whether its calls skip the owner's guard, and so may overtake each other
 * @param exactClass the name of the real class, unless it is anonymous or generated
 * @param hasAgent whether its process has the agent, and so can have a proxy of any class
 * @param inherited the default methods that a callback does not override, as {@link #nameOf} gives them
 */
public record Traits(
        List<String> classes,
        @Nullable String equalsOwner,
        boolean hasHashCode,
        boolean hasToString,
        boolean isCollection,
        boolean isOrdinary,
        boolean isConcurrent,
        @Nullable String exactClass,
        boolean hasAgent,
        List<String> inherited) {

    /** Those of a class as a target, whose {@code equals}, {@code hashCode} and {@code toString} need no call. */
    static final Traits NONE = new Traits(List.of(), null, false, false, false, false, false, null, false, List.of());

    /** These traits, for a proxy that is passed on, and whose object was shown as {@code supertypes}. */
    public Traits passedOn(Collection<String> supertypes) {
        List<String> all = new ArrayList<>(classes);
        all.addAll(supertypes);
        return new Traits(
                all,
                equalsOwner,
                hasHashCode,
                hasToString,
                isCollection,
                isOrdinary,
                isConcurrent,
                exactClass,
                hasAgent,
                inherited);
    }

    static Traits of(Class<?> actual, View view) {
        Class<?> equalsOwner = owner(actual, "equals", Object.class);
        boolean isCollection = Collection.class.isAssignableFrom(actual);
        return new Traits(
                unshownClasses(actual, view),
                comparesByIdentity(equalsOwner) ? null : equalsOwner.getName(),
                !comparesByIdentity(owner(actual, "hashCode")),
                owner(actual, "toString") != Object.class,
                isCollection,
                isOrdinary(actual),
                isConcurrent(actual),
                Classes.canBeNamed(actual) && !Generated.is(actual) ? actual.getName() : null,
                Blanks.isInstalled(),
                inheritedDefaults(actual, view));
    }

    static Traits read(Map<String, @Nullable Object> description) {
        Object equalsOwner = description.get("equals");
        Object classes = description.get("classes");
        Object inherited = description.get("inherited");
        return new Traits(
                classes == null ? List.of() : Expect.strings(classes),
                equalsOwner == null ? null : Expect.string(equalsOwner),
                Boolean.TRUE.equals(description.get("hashCode")),
                Boolean.TRUE.equals(description.get("toString")),
                Boolean.TRUE.equals(description.get("collection")),
                Boolean.TRUE.equals(description.get("ordinary")),
                Boolean.TRUE.equals(description.get("concurrent")),
                description.get("exact") instanceof String name ? name : null,
                Boolean.TRUE.equals(description.get("agent")),
                inherited == null ? List.of() : Expect.strings(inherited));
    }

    void writeTo(Map<String, @Nullable Object> description) {
        description.put("classes", classes);
        description.put("equals", equalsOwner);
        description.put("hashCode", hasHashCode);
        description.put("toString", hasToString);
        description.put("collection", isCollection);
        description.put("ordinary", isOrdinary);
        description.put("concurrent", isConcurrent);
        description.put("exact", exactClass);
        if (hasAgent && equalsOwner != null) {
            description.put("agent", true);
        }
        if (!inherited.isEmpty()) {
            description.put("inherited", inherited);
        }
    }

    /** Whether the object is a callback that has this very default method. */
    public boolean inherits(Method method) {
        return method.isDefault() && inherited.contains(nameOf(method));
    }

    private static String nameOf(Method method) {
        return Members.owner(method).getName() + "." + Operation.signature(method);
    }

    /** A library may find out by reflection which optional methods a callback has. The JDK does not. */
    private static List<String> inheritedDefaults(Class<?> actual, View view) {
        Set<String> names = new LinkedHashSet<>();
        for (JavaType shown : view.allTypes()) {
            Class<?> type = shown.raw();
            if (type.isInterface()
                    && !Classes.isJdk(type)
                    && type.isAssignableFrom(actual)
                    && (actual.isHidden() || type.isAnnotationPresent(FunctionalInterface.class))) {
                for (Method method : Members.methods(type)) {
                    Class<?> owner = Members.owner(method);
                    if (method.isDefault()
                            && !Classes.isJdk(owner)
                            && Members.whyUnusable(method) == null
                            && owner(actual, method.getName(), method.getParameterTypes()) == owner) {
                        names.add(nameOf(method));
                    }
                }
            }
        }
        return List.copyOf(names);
    }

    public static boolean isConcurrent(Class<?> actual) {
        return actual.getName().startsWith("java.util.concurrent.");
    }

    /** Whether a list's iterator is its list iterator in all but name. */
    public static boolean iteratesAsList(Class<?> list) {
        return Classes.isJdk(owner(list, "iterator")) && Classes.isJdk(owner(list, "listIterator", int.class));
    }

    /** Leaves out those that no code can name, so that all lambdas of one type share a description. */
    private static List<String> unshownClasses(Class<?> actual, View view) {
        Set<Class<?>> unshown = Classes.supertypes(Generated.sourceOf(actual));
        for (Class<?> added : Generated.is(actual) ? actual.getInterfaces() : new Class<?>[0]) {
            if (Entities.marksProxies(added)) {
                unshown.add(added);
            }
        }
        for (JavaType shown : view.allTypes()) {
            unshown.removeAll(Classes.supertypes(shown.raw()));
        }
        List<String> names = new ArrayList<>();
        for (Class<?> type : unshown) {
            if (Classes.canBeNamed(type)) {
                names.add(type.getName());
            }
        }
        return List.copyOf(names);
    }

    private static boolean comparesByIdentity(Class<?> owner) {
        return owner == Object.class || owner == Enum.class;
    }

    private static boolean isOrdinary(Class<?> actual) {
        // These hold their lock for a whole forEach, which an iterator would not.
        if (Vector.class.isAssignableFrom(actual)
                || Hashtable.class.isAssignableFrom(actual)
                || actual.getName().startsWith("java.util.Collections$Synchronized")) {
            return false;
        }
        if (Map.class.isAssignableFrom(actual)) {
            return Classes.isJdk(owner(actual, "forEach", BiConsumer.class));
        }
        return Collection.class.isAssignableFrom(actual)
                && Classes.isJdk(owner(actual, "forEach", Consumer.class))
                && Classes.isJdk(owner(actual, "spliterator"))
                && Classes.isJdk(owner(actual, "stream"));
    }

    public static Class<?> owner(Class<?> actual, String method, Class<?>... parameters) {
        try {
            return Members.owner(Members.method(actual, method, parameters));
        } catch (NoSuchMethodException e) {
            throw new LinkageError(actual + " lacks a method of its supertypes", e);
        }
    }
}
