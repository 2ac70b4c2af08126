package dev.yonder.objects.types;

/** Holds the {@link Outline} of one class, and an empty class for each missing one that it names. */
final class OutlineLoader extends ClassLoader {
    final Class<?> original;

    OutlineLoader(Class<?> original) {
        super("yonder-outline", original.getClassLoader());
        this.original = original;
    }

    Class<?> define(byte[] classFile) {
        return defineClass(null, classFile, 0, classFile.length);
    }
}
