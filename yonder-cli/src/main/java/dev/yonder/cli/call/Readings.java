package dev.yonder.cli.call;

import static java.util.stream.Collectors.joining;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.JsonInput.Numeral;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a call, as read by each overload that can read them. This decides only which values to send. The
 * object's owner chooses the overload from those values, as it does for any call by name.
 */
final class Readings {
    private static final TypeName UNKNOWN = new TypeName("a type that the server chooses");

    private final String member;
    private final List<Argument> arguments;
    private final List<Reading> readings = new ArrayList<>();

    private record Reading(Declaration method, List<@Nullable Object> values) {}

    /** @throws Problem if no overload that {@code member} names can read the arguments */
    Readings(String member, List<Declaration> overloads, List<Argument> arguments) {
        this.member = member;
        this.arguments = arguments;
        List<String> misfits = new ArrayList<>();
        for (Declaration method : overloads) {
            boolean wanted = !member.contains("(") || method.hasParametersOf(Declaration.parse(member));
            if (wanted && method.takes(arguments.size())) {
                try {
                    readings.add(read(method));
                } catch (Problem misfit) {
                    misfits.add(String.valueOf(misfit.getMessage()));
                }
            }
        }
        if (readings.isEmpty()) {
            String count = arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
            throw Problem.usage(
                    misfits.isEmpty()
                            ? "No " + member + " takes " + count + "; there is " + list(overloads)
                            : String.join("; ", misfits));
        }
    }

    /** @throws Problem if the overloads read an argument in ways that the owner could not choose between */
    List<@Nullable Object> values() {
        List<@Nullable Object> values = new ArrayList<>();
        while (values.size() < arguments.size()) {
            values.add(value(values.size()));
        }
        return values;
    }

    /** Returns what asks the owner for the one overload that the user named. */
    String selector() {
        if (readings.size() > 1) {
            throw Problem.usage(member + " names several methods, whose parameter types have the same simple names");
        }
        return readings.get(0).method.selector();
    }

    /** Tells whether an overload that the owner may choose for these values is {@code void}. */
    boolean mayBeVoid(List<@Nullable Object> sent) {
        List<Reading> exact = readings.stream()
                .filter(reading -> Arrays.deepEquals(reading.values.toArray(), sent.toArray()))
                .toList();
        return (exact.isEmpty() ? readings : exact).stream().anyMatch(reading -> reading.method.isVoid());
    }

    private Reading read(Declaration method) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Argument argument : arguments) {
            try {
                values.add(ArgumentReader.read(argument, method.parameter(values.size())));
            } catch (Problem | IllegalArgumentException e) {
                throw Problem.usage("Argument " + (values.size() + 1) + " of " + method + ": " + e.getMessage());
            }
        }
        return new Reading(method, values);
    }

    private @Nullable Object value(int position) {
        if (agree(readings, position)) {
            return readings.get(0).values.get(position);
        }
        Object literal = literal(arguments.get(position));
        List<Reading> alike = readings.stream()
                .filter(reading -> ArgumentReader.isWrittenLike(literal, reading.method.parameter(position)))
                .toList();
        if (!alike.isEmpty() && agree(alike, position)) {
            return alike.get(0).values.get(position);
        }
        // The owner chooses among the remaining types from the plain value, as javac would from a literal.
        if (literal instanceof Numeral
                || literal instanceof Number
                || alike.isEmpty()
                || (literal instanceof String
                        && alike.stream().anyMatch(reading -> literal.equals(reading.values.get(position))))) {
            return ArgumentReader.read(new Argument.Ready(literal), UNKNOWN);
        }
        throw ambiguous(alike);
    }

    /** Returns what the argument is where no type is declared: JSON if it is that, and otherwise its text. */
    private static @Nullable Object literal(Argument argument) {
        try {
            return argument.value();
        } catch (Problem notJson) {
            return argument.text();
        }
    }

    private static boolean agree(List<Reading> readings, int position) {
        Object first = readings.get(0).values.get(position);
        return readings.stream().allMatch(reading -> Objects.deepEquals(reading.values.get(position), first));
    }

    private Problem ambiguous(List<Reading> rivals) {
        Declaration example = rivals.get(0).method;
        return Problem.usage(
                "The arguments fit " + list(rivals.stream().map(Reading::method).toList())
                        + "; choose one as in '" + member
                        + example.parameters().stream()
                                .map(TypeName::raw)
                                .collect(joining(",", "(", example.isVarArgs() ? "...)'" : ")'")));
    }

    private static String list(List<Declaration> methods) {
        return methods.stream().map(Declaration::text).collect(joining(" and "));
    }
}
