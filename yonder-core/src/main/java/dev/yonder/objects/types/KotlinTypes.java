package dev.yonder.objects.types;

import java.util.Set;

/** The classes of Kotlin's libraries that are parts of its language. They are known by name, since it may be absent. */
public final class KotlinTypes {
    /** The interface of the parameter that the compiler adds to a suspend function. */
    static final String CONTINUATION = "kotlin.coroutines.Continuation";

    /** Compiled code passes these where it declares {@code Object}: a {@code Result} is its value or a failure. */
    private static final Set<String> VALUES =
            Set.of("kotlin.Unit", "kotlin.Result", "kotlin.Result$Failure", "kotlin.Pair", "kotlin.Triple");

    /** Kotlin's libraries test for these to take a short cut through an object's insides, and do without it for others. */
    private static final Set<String> MACHINERY = Set.of(
            CONTINUATION,
            "kotlin.jvm.internal.FunctionBase",
            "kotlin.jvm.internal.CallableReference",
            "kotlinx.coroutines.JobSupport",
            "kotlinx.coroutines.flow.internal.FusibleFlow");

    private KotlinTypes() {}

    /** Whether any peer may send it, as it may the JDK's values. */
    public static boolean isValue(String className) {
        return VALUES.contains(className);
    }

    /** Whether a proxy must not be of this type, although its object is. */
    public static boolean isMachinery(Class<?> type) {
        return Classes.supertypes(type).stream().anyMatch(supertype -> MACHINERY.contains(supertype.getName()));
    }
}
