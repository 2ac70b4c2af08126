package dev.yonder;

import dev.yonder.api.ClassFilter;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Adapter;
import dev.yonder.objects.model.ObjectOptions;
import dev.yonder.objects.types.Lambda;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A parent's policy on copying, as the text that its worker starts with. Each line is one call of the builder, with tabs
 * between the name and the arguments.
 */
final class InheritedPolicy {
    static final String PROPERTY = "yonder.worker.policy";

    private InheritedPolicy() {}

    static String write(ObjectOptions options) {
        List<String> lines = new ArrayList<>();
        for (Class<?> type : options.allowed()) {
            lines.add("allow\t" + type.descriptorString());
        }
        for (String name : options.allowedPackages()) {
            lines.add("allowPackage\t" + name);
        }
        for (Class<?> type : options.byValue().listed()) {
            lines.add("byValue\t" + type.descriptorString());
        }
        for (String name : options.byValue().packages()) {
            lines.add("byValuePackage\t" + name);
        }
        for (Predicate<Class<?>> test : options.byValue().tests()) {
            String description = describe(test);
            if (description.isEmpty()) {
                throw new IllegalArgumentException("A worker cannot inherit this test for byValue(...); write it there"
                        + " as a lambda or method reference that captures nothing");
            }
            lines.add("byValueTest\t" + description);
        }
        for (Adapter<?, ?> adapter : options.adapters()) {
            lines.add(String.join(
                    "\t",
                    "adapt",
                    adapter.type().descriptorString(),
                    adapter.form().descriptorString(),
                    describe(adapter.toForm()),
                    describe(adapter.fromForm())));
        }
        return String.join("\n", lines);
    }

    static void apply(String policy, YonderBuilder builder, @Nullable ClassLoader loader) {
        for (String line : policy.split("\n", -1)) {
            String[] words = line.split("\t", -1);
            try {
                switch (words[0]) {
                    case "allow" -> builder.allow(load(words[1], loader));
                    case "allowPackage" -> builder.allowPackage(words[1]);
                    case "byValue" -> builder.byValue(load(words[1], loader));
                    case "byValuePackage" -> builder.byValue(words[1]);
                    case "byValueTest" -> builder.byValue((ClassFilter) rebuild(words[1], loader));
                    case "adapt" -> {
                        Class<Object> type = load(words[1], loader);
                        builder.adapt(
                                type,
                                load(words[2], loader),
                                new InheritedFunction(type, words[3], loader),
                                new InheritedFunction(type, words[4], loader));
                    }
                    default -> {}
                }
            } catch (TypeNotPresentException absent) {
                // A worker with a class path of its own may lack the class, and then has no instances of it.
            }
        }
    }

    /** Returns nothing for a function that cannot be rebuilt from its name alone. */
    private static String describe(Object function) {
        if (!Lambda.isLambda(function.getClass()) || !Lambda.isReadable(function)) {
            return "";
        }
        try {
            return Lambda.captured(function).length > 0
                    ? ""
                    : String.join(",", Lambda.of(function).description());
        } catch (RefusedException closed) {
            return "";
        }
    }

    private static Object rebuild(String description, @Nullable ClassLoader loader) {
        return Lambda.described(List.of(description.split(",", -1)), loader).build(new Object[0]);
    }

    @SuppressWarnings("unchecked") // The class is only a token here.
    private static Class<Object> load(String descriptor, @Nullable ClassLoader loader) {
        return (Class<Object>)
                MethodType.fromMethodDescriptorString("()" + descriptor, loader).returnType();
    }

    /** Built when it is first used, since that initializes the class that it was written in. */
    private static final class InheritedFunction implements Function<Object, Object> {
        private final Class<?> adapted;
        private final String description;
        private final @Nullable ClassLoader loader;
        private volatile @Nullable Function<Object, Object> built;

        InheritedFunction(Class<?> adapted, String description, @Nullable ClassLoader loader) {
            this.adapted = adapted;
            this.description = description;
            this.loader = loader;
        }

        @Override
        @SuppressWarnings("unchecked") // The parent's builder took it as a function.
        public Object apply(Object value) {
            if (description.isEmpty()) {
                throw new RefusedException("the worker did not inherit the adapter for " + adapted.getName()
                        + "; give adapt(...) lambdas or method references that capture nothing, or add the adapter"
                        + " in the worker with options(...)");
            }
            Function<Object, Object> function = built;
            if (function == null) {
                function = (Function<Object, Object>) rebuild(description, loader);
                built = function;
            }
            return function.apply(value);
        }
    }
}
