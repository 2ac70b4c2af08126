package differential;

import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Makes the program of one seed. It runs each step as it is added, so that later steps can use what it gave, as the
 * class that it turned out to be.
 */
final class Generator {
    private static final int STEPS = 60;
    private static final int DEEPEST = 3;
    private static final List<String> TEXTS = List.of(
            "a",
            "b",
            "a",
            "key",
            "",
            "p",
            "div > p",
            "<div id=a class=b><p>one <b>two</b></p><p>é€</p></div>",
            "{\"a\":[1,2.5,null],\"b\":{\"key\":true}}",
            "[1,\"a\"]",
            "12",
            "2024-02-29",
            "yyyy-MM-dd",
            "#,##0.0",
            "{0} and {1}");
    private static final List<Integer> NUMBERS = List.of(0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 12, 70, -1);

    private final Api api;
    private final Random random;
    private final Run run = new Run(null);
    private final List<Step> steps = new ArrayList<>();

    /** The variables that hold objects, with the types that their steps declare. */
    private final Map<Integer, JavaType> objects = new LinkedHashMap<>();

    private static final class NoArgument extends Exception {
        NoArgument() {
            super(null, null, false, false);
        }
    }

    private Generator(Api api, long seed) {
        this.api = api;
        this.random = new Random(new Random(seed).nextLong());
    }

    static List<Step> program(Api api, long seed) {
        return new Generator(api, seed).generate();
    }

    private List<Step> generate() {
        for (int tries = 0; steps.size() < STEPS && tries < 10 * STEPS; tries++) {
            try {
                if (objects.isEmpty() || random.nextInt(steps.size() < 6 ? 2 : 7) == 0) {
                    add(pick(random.nextBoolean() ? api.makers() : api.makersOf(pick(api.classes()))), null, 0);
                } else {
                    int receiver = better(
                            List.copyOf(objects.keySet()),
                            variable -> membersOf(variable).size());
                    add(better(membersOf(receiver), Generator::objectsIn), receiver, 0);
                }
            } catch (NoArgument e) {
                // The next member may need less.
            }
        }
        List.copyOf(objects.keySet()).forEach(this::readFinalState);
        return List.copyOf(steps);
    }

    /** Most can go wrong where objects meet. */
    private static int objectsIn(Member member) {
        return (int) Stream.concat(Api.parametersOf(member).stream(), Stream.of(Api.resultOf(member)))
                .filter(type -> !isValue(type))
                .count();
    }

    private void readFinalState(int variable) {
        List<Member> readers = membersOf(variable).stream()
                .filter(member -> Api.parametersOf(member).isEmpty())
                .filter(member -> member instanceof Field || member.getName().matches("(get|is)[A-Z].*|size|hashCode"))
                .filter(member -> isValue(Api.resultOf(member)))
                .toList();
        List<Argument> receiver = List.of(new Argument.Variable(variable));
        Step.Use show = new Step.Use(Text.class, "of", List.of(Object.class), false);
        steps.add(new Step(steps.size(), show, receiver, random.nextBoolean()));
        for (int i = 0; i < Math.min(2, readers.size()); i++) {
            Member reader = readers.get(random.nextInt(readers.size()));
            steps.add(new Step(steps.size(), Step.Use.of(reader), receiver, random.nextBoolean()));
        }
    }

    private List<Member> membersOf(int variable) {
        return api.instanceMembers(run.variable(variable).getClass());
    }

    /** Adds a step, after those that make its arguments, and returns its number. */
    private int add(Member member, Integer receiver, int depth) throws NoArgument {
        List<Argument> arguments = new ArrayList<>();
        JavaType owner = JavaType.of((Type) member.getDeclaringClass());
        if (receiver != null) {
            arguments.add(new Argument.Variable(receiver));
            owner = objects.get(receiver).as(run.variable(receiver).getClass());
        }
        Type result = member instanceof Method method ? method.getGenericReturnType() : member.getDeclaringClass();
        if (member instanceof Executable executable) {
            Type[] generic = executable.getGenericParameterTypes();
            Class<?>[] erased = executable.getParameterTypes();
            for (int i = 0; i < erased.length; i++) {
                JavaType type = owner.resolve(generic.length == erased.length ? generic[i] : erased[i]);
                arguments.add(
                        argument(erased[i].isAssignableFrom(type.raw()) ? type : JavaType.of((Type) erased[i]), depth));
            }
        } else if (member instanceof Field field) {
            result = field.getGenericType();
            if (receiver != null && !Modifier.isFinal(field.getModifiers()) && random.nextBoolean()) {
                arguments.add(argument(owner.resolve(result), depth));
            }
        }
        Step step = new Step(
                steps.size(),
                Step.Use.of(member),
                List.copyOf(arguments),
                random.nextInt(receiver == null ? 2 : 3) == 0);
        steps.add(step);
        run.execute(step);
        Object value = run.variable(step.number());
        if (value != null
                && hasLifecycle(value)
                && objects.keySet().stream().noneMatch(old -> run.variable(old) == value)) {
            objects.put(step.number(), owner.resolve(result));
        }
        return step.number();
    }

    private Argument argument(JavaType type, int depth) throws NoArgument {
        Class<?> raw = type.boxed();
        List<Integer> fitting = objects.keySet().stream()
                .filter(variable -> fits(variable, type))
                .toList();
        List<Object> literals = literals().filter(raw::isInstance).toList();
        if (raw.isEnum()) {
            return new Argument.Literal(pick(List.of(raw.getEnumConstants())));
        } else if (!type.raw().isPrimitive() && random.nextInt(60) == 0) {
            return new Argument.Literal(null);
        } else if (!fitting.isEmpty() && random.nextInt(6) < (literals.isEmpty() ? 4 : 3)) {
            return new Argument.Variable(pick(fitting));
        } else if (!literals.isEmpty()) {
            // Mostly one class where any will do, so that what is put in can be found and compared.
            return new Argument.Literal(random.nextInt(4) > 0 ? literals.get(0) : pick(literals));
        } else if (depth > DEEPEST) {
            throw new NoArgument();
        } else if (raw.isArray()) {
            return container(raw, depth, type.component());
        } else if (raw == Map.class) {
            return container(raw, depth, type.key(), type.value());
        } else if (raw == Set.class || raw == List.class || raw == Collection.class || raw == Iterable.class) {
            return container(raw == Set.class ? raw : List.class, depth, type.element());
        }
        Method functional = Callback.methodOf(raw);
        if (functional != null) {
            JavaType result = type.resolve(functional.getGenericReturnType());
            return new Argument.Lambda(
                    raw, result.raw() == void.class ? new Argument.Literal(null) : argument(result, depth + 1));
        }
        int made = fitting.isEmpty() ? add(pick(api.makersOf(raw)), null, depth + 1) : pick(fitting);
        if (!objects.containsKey(made)) {
            throw new NoArgument();
        }
        return new Argument.Variable(made);
    }

    private Argument container(Class<?> type, int depth, JavaType... parts) throws NoArgument {
        List<Argument> items = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            for (JavaType part : parts) {
                items.add(argument(part, depth + 1));
            }
        }
        return new Argument.Container(type, List.copyOf(items));
    }

    /** A compiler would not let a list of strings stand for a list of nodes, and Yonder would refuse it. */
    private boolean fits(int variable, JavaType type) {
        Object value = run.variable(variable);
        if (!type.raw().isInstance(value)) {
            return false;
        }
        JavaType actual = objects.get(variable).as(value.getClass());
        for (int i = 0; i < type.raw().getTypeParameters().length; i++) {
            if (!type.argumentOf(type.raw(), i)
                    .raw()
                    .isAssignableFrom(actual.argumentOf(type.raw(), i).raw())) {
                return false;
            }
        }
        return true;
    }

    private Stream<Object> literals() throws NoArgument {
        int number = pick(NUMBERS);
        return Stream.of(
                pick(TEXTS),
                number,
                (long) number,
                number * 0.5,
                number * 0.25f,
                (short) number,
                (byte) number,
                (char) ('a' + number % 26),
                random.nextBoolean(),
                BigInteger.valueOf(number),
                BigDecimal.valueOf(number, 1),
                DayOfWeek.of(Math.floorMod(number, 7) + 1),
                Locale.FRANCE);
    }

    /** An array or a date that is kept is a snapshot by design, so no step uses one a second time. */
    private static boolean hasLifecycle(Object value) {
        return !(isValue(value.getClass()) || value.getClass().isArray() || value instanceof Date);
    }

    private static boolean isValue(Class<?> type) {
        return Classes.unboxed(type).isPrimitive() || type == String.class || Enum.class.isAssignableFrom(type);
    }

    private <T> T better(List<T> choices, ToIntFunction<T> worth) throws NoArgument {
        T one = pick(choices);
        T other = pick(choices);
        return worth.applyAsInt(one) >= worth.applyAsInt(other) ? one : other;
    }

    private <T> T pick(List<T> choices) throws NoArgument {
        if (choices.isEmpty()) {
            throw new NoArgument();
        }
        return choices.get(random.nextInt(choices.size()));
    }
}
