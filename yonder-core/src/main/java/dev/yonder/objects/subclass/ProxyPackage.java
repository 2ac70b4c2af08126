package dev.yonder.objects.subclass;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where a proxy's class is defined. If the package of its superclass, or of one of its interfaces, is open to us, it goes
 * there, and so can override package-private methods. Otherwise it gets a class loader of its own.
 */
final class ProxyPackage {
    static final String MARK = "$Yonder$";

    private final Class<?> type;
    private final List<Class<?>> parents;
    private final boolean beside;

    ProxyPackage(Supertypes supertypes) {
        parents = supertypes.parents();
        type = supertypes.isOfInterfaces() ? leastVisible(parents) : supertypes.type;
        boolean beside = type.getModule().isOpen(type.getPackageName(), ProxyPackage.class.getModule());
        for (Class<?> parent : parents) {
            beside &= sees(type, parent) && accessibleBeside(parent);
        }
        this.beside = beside;
        for (Class<?> parent : parents) {
            if (!canName(parent)) {
                throw new CannotSubclassException(
                        parent.getName() + " is not public and exported, and no subclass can be put in its"
                                + " package (that must be open to Yonder, and see every interface)");
            }
        }
    }

    private static Class<?> leastVisible(List<Class<?>> types) {
        for (Class<?> type : types) {
            if (!isPublicToJvm(type) || !type.getModule().isExported(type.getPackageName())) {
                return type;
            }
        }
        return youngest(types.subList(Math.min(1, types.size() - 1), types.size()));
    }

    /** Returns the class whose loader sees the others, and so keeps them alive already. */
    static Class<?> youngest(List<Class<?>> classes) {
        Class<?> youngest = classes.get(0);
        for (Class<?> candidate : classes) {
            if (!sees(youngest, candidate)) {
                youngest = candidate;
            }
        }
        return youngest;
    }

    private static boolean sees(Class<?> viewer, Class<?> other) {
        try {
            return viewer.getClassLoader() == other.getClassLoader()
                    || Class.forName(other.getName(), false, viewer.getClassLoader()) == other;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** A name that no other proxy has, not even one made by another copy of this library. */
    String newName() {
        String suffix = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
        return (beside ? "" : "yonder.").concat(type.getName()).concat(MARK).concat(suffix);
    }

    boolean sharesPackageWith(Class<?> other) {
        return beside && inPackageOfType(other);
    }

    /** Whether the JVM lets the proxy's code extend, implement or cast to the given type. */
    boolean canName(Class<?> other) {
        if (other.isArray()) {
            return canName(other.getComponentType());
        }
        return beside
                ? accessibleBeside(other)
                : isPublicToJvm(other) && other.getModule().isExported(other.getPackageName());
    }

    private boolean accessibleBeside(Class<?> other) {
        return inPackageOfType(other)
                || (isPublicToJvm(other)
                        && type.getModule().canRead(other.getModule())
                        && other.getModule().isExported(other.getPackageName(), type.getModule()));
    }

    private boolean inPackageOfType(Class<?> other) {
        return other.getClassLoader() == type.getClassLoader()
                && other.getPackageName().equals(type.getPackageName());
    }

    private static boolean isPublicToJvm(Class<?> type) {
        return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
    }

    Class<?> define(byte[] classFile) throws IllegalAccessException {
        if (!beside) {
            return new Loader(parents).define(classFile);
        }
        ProxyPackage.class.getModule().addReads(type.getModule());
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup()).defineClass(classFile);
    }

    /** Sees whatever one of the proxy's parents sees. */
    private static final class Loader extends ClassLoader {
        private final List<Class<?>> parents;

        Loader(List<Class<?>> parents) {
            super("yonder-proxy", parents.get(0).getClassLoader());
            this.parents = parents;
        }

        Class<?> define(byte[] classFile) {
            return defineClass(null, classFile, 0, classFile.length);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            for (Class<?> parent : parents) {
                try {
                    return Class.forName(name, false, parent.getClassLoader());
                } catch (ClassNotFoundException e) {
                    // The next parent's loader may have it.
                }
            }
            throw new ClassNotFoundException(name);
        }
    }
}
