package differential;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/**
 * One line of a program, whose result is the variable {@code number}.
 *
 * @param arguments the receiver first, unless the member is static
 * @param isInWorker whether the line runs there; otherwise it runs in the parent, on proxies where the objects are remote
 */
record Step(int number, Use use, List<Argument> arguments, boolean isInWorker) {
    Step inWorker(boolean there) {
        return new Step(number, use, arguments, there);
    }

    boolean uses(int variable) {
        return arguments.stream().anyMatch(argument -> argument.uses(variable));
    }

    @Override
    public String toString() {
        String call = use + arguments.stream().map(Argument::toString).collect(joining(", ", "(", ")"));
        return "v" + number + " = " + (isInWorker ? "in worker " + call : call);
    }

    /** A member, named so that it can cross as a value. A field is written if it is given one more argument. */
    record Use(Class<?> owner, String name, List<Class<?>> parameters, boolean isField) {
        private static final String NEW = "new";

        static Use of(Member member) {
            String name = member instanceof Constructor ? NEW : member.getName();
            return new Use(member.getDeclaringClass(), name, Api.parametersOf(member), member instanceof Field);
        }

        Object apply(Object[] values) throws ReflectiveOperationException {
            Class<?>[] types = parameters.toArray(Class<?>[]::new);
            if (isField) {
                Field field = owner.getField(name);
                if (values.length == 2) {
                    field.set(values[0], values[1]);
                }
                return field.get(values.length == 0 ? null : values[0]);
            } else if (name.equals(NEW)) {
                return owner.getConstructor(types).newInstance(values);
            }
            Method method = owner.getMethod(name, types);
            return Api.isStatic(method)
                    ? method.invoke(null, values)
                    : method.invoke(values[0], Arrays.copyOfRange(values, 1, values.length));
        }

        @Override
        public String toString() {
            return owner.getName().replaceAll(".*\\.", "") + (isField ? "#" : "::") + name;
        }
    }
}
