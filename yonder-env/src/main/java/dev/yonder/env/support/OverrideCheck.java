package dev.yonder.env.support;

/** Lets a default method find out whether a class has overridden another one. */
public final class OverrideCheck {
    private OverrideCheck() {}

    public static boolean overrides(Object resource, Class<?> base, String method, Class<?>... parameters) {
        try {
            return resource.getClass().getMethod(method, parameters).getDeclaringClass() != base;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
