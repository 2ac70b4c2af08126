package differential;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An expression that gives an argument. What is not a variable is made anew each time. */
sealed interface Argument {
    Object evaluate(Run run);

    default boolean uses(int variable) {
        return false;
    }

    record Literal(Object value) implements Argument {
        @Override
        public Object evaluate(Run run) {
            return value;
        }

        @Override
        public String toString() {
            return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
        }
    }

    record Variable(int number) implements Argument {
        @Override
        public Object evaluate(Run run) {
            return run.variable(number);
        }

        @Override
        public boolean uses(int variable) {
            return variable == number;
        }

        @Override
        public String toString() {
            return "v" + number;
        }
    }

    /** A new array, list, set or map. A map's keys and values come in turn. */
    record Container(Class<?> type, List<Argument> items) implements Argument {
        @Override
        public Object evaluate(Run run) {
            List<Object> values = new ArrayList<>();
            items.forEach(item -> values.add(item.evaluate(run)));
            if (type.isArray()) {
                Object array = Array.newInstance(type.getComponentType(), values.size());
                for (int i = 0; i < values.size(); i++) {
                    Array.set(array, i, values.get(i));
                }
                return array;
            } else if (type == Map.class) {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (int i = 0; i < values.size(); i += 2) {
                    map.put(values.get(i), values.get(i + 1));
                }
                return map;
            }
            return type == Set.class ? new LinkedHashSet<>(values) : values;
        }

        @Override
        public boolean uses(int variable) {
            return items.stream().anyMatch(item -> item.uses(variable));
        }

        @Override
        public String toString() {
            return type.getSimpleName() + items.stream().map(Argument::toString).collect(joining(", ", "{", "}"));
        }
    }

    /** A lambda that notes its arguments, and returns something that depends on them, or else {@code result}. */
    record Lambda(Class<?> type, Argument result) implements Argument {
        @Override
        public Object evaluate(Run run) {
            return Callback.lambda(type, result.evaluate(run), run::note);
        }

        @Override
        public boolean uses(int variable) {
            return result.uses(variable);
        }

        @Override
        public String toString() {
            return "(" + type.getSimpleName() + ") -> " + result;
        }
    }
}
