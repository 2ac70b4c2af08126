package dev.yonder.objects.model;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Generated;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The classes whose instances the user has asked to have copied: by annotation, by name, by package or by a test. */
public record ByValueClasses(Set<Class<?>> listed, Set<String> packages, List<Predicate<Class<?>>> tests) {
    private static final ClassValue<Boolean> ANNOTATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Classes.supertypes(type).stream().anyMatch(Members::isByValue);
        }
    };

    /** A subclass that a framework has generated is lazy or live, and its own fields are not the object's state. */
    public boolean contains(Class<?> type) {
        return (ANNOTATED.get(type) || listed.stream().anyMatch(other -> other.isAssignableFrom(type)) || matches(type))
                && !Generated.is(type);
    }

    /** Whether a package or a test may stand for classes that nothing names. */
    public boolean isOpenEnded() {
        return !packages.isEmpty() || !tests.isEmpty();
    }

    /** Whether a package or a test stands for {@code type}. They pass over what is plainly code or a resource. */
    public boolean matches(Class<?> type) {
        if (!isOpenEnded()
                || Classes.isJdk(type)
                || type.isSynthetic()
                || type.isAnonymousClass()
                || type.isInterface()
                || Proxy.isProxyClass(type)
                || AutoCloseable.class.isAssignableFrom(type)) {
            return false;
        }
        return packages.stream().anyMatch(name -> type.getName().startsWith(name + "."))
                || tests.stream().anyMatch(test -> test.test(type));
    }
}
