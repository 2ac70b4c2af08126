package dev.yonder.cli;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.YonderException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A use of a remote member, with the user's arguments read as its signature asks. */
final class Invocation {
    private final String name;
    private final boolean isVoid;
    private final Callable<@Nullable Object> action;

    private record Fit(Signature signature, List<@Nullable Object> values, int cost) {}

    private Invocation(String name, boolean isVoid, Callable<@Nullable Object> action) {
        this.name = name;
        this.isVoid = isVoid;
        this.action = action;
    }

    /** Prepares a call of {@code member}, which is a name or {@code name(types)}, or a read of that field. */
    static Invocation of(RemoteObject target, String member, List<Argument> arguments) {
        String name = member.replaceFirst("\\(.*", "");
        List<Signature> overloads = new ArrayList<>();
        for (Member method : target.members()) {
            if (method.name().equals(name) && method.kind() != Member.Kind.FIELD) {
                overloads.add(Signature.parse(method.declaration()));
            }
        }
        if (overloads.isEmpty()) {
            field(target, name);
            if (!arguments.isEmpty()) {
                throw Problem.usage(name + " is a field, and takes no arguments");
            }
            return new Invocation(name, false, () -> target.get(name));
        }
        Fit fit = best(member, overloads, arguments);
        return new Invocation(name, fit.signature.isVoid(), () -> target.call(name, fit.values.toArray()));
    }

    static Invocation ofAssignment(RemoteObject target, String name, Argument argument) {
        String type = field(target, name).declaration().replaceAll("^final | \\S+$", "");
        Object value = new Conversion().convert(argument, new TypeName(type));
        return new Invocation(name, true, () -> {
            target.set(name, value);
            return null;
        });
    }

    boolean isVoid() {
        return isVoid;
    }

    /** Returns the result, or for a future its outcome. */
    @Nullable
    Object run() {
        Future<?> future = null;
        try {
            Object result = action.call();
            future = result instanceof Future<?> pending ? pending : null;
            return future == null ? result : future.get();
        } catch (Throwable e) {
            if (future != null && e instanceof InterruptedException) {
                future.cancel(true);
                throw new Problem(Exit.MAY_HAVE_RUN, name + " was interrupted; it may have run", e);
            }
            Throwable thrown = future != null && e instanceof ExecutionException ? e.getCause() : e;
            throw thrown instanceof YonderException own
                    ? own
                    : new Problem(Exit.FAILED, name + " threw " + thrown, thrown);
        }
    }

    private static Member field(RemoteObject target, String name) {
        return target.members().stream()
                .filter(member ->
                        member.kind() == Member.Kind.FIELD && member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.usage(target.typeName() + " has no member " + name + "; it has "
                        + target.members().stream()
                                .map(Member::name)
                                .distinct()
                                .sorted()
                                .collect(joining(", "))));
    }

    private static Fit best(String member, List<Signature> overloads, List<Argument> arguments) {
        List<Fit> fits = new ArrayList<>();
        List<String> misfits = new ArrayList<>();
        for (Signature signature : overloads) {
            boolean wanted = !member.contains("(") || signature.hasParametersOf(Signature.parse(member));
            if (wanted && signature.takes(arguments.size())) {
                try {
                    fits.add(fit(signature, arguments));
                } catch (Problem misfit) {
                    misfits.add(String.valueOf(misfit.getMessage()));
                }
            }
        }
        if (fits.isEmpty()) {
            throw Problem.usage(
                    misfits.isEmpty()
                            ? "No " + member + " takes " + arguments.size()
                                    + (arguments.size() == 1 ? " argument" : " arguments") + "; there is "
                                    + list(overloads)
                            : String.join("; ", misfits));
        }
        fits.sort(Comparator.comparing((Fit fit) -> fit.signature.isVarArgs()).thenComparing(Fit::cost));
        Fit best = fits.get(0);
        // Between overloads that would be sent the same values, the server can choose.
        List<Signature> rivals = fits.stream()
                .filter(fit -> fit.cost == best.cost && fit.signature.isVarArgs() == best.signature.isVarArgs())
                .filter(fit -> !Arrays.deepEquals(fit.values.toArray(), best.values.toArray()))
                .map(Fit::signature)
                .toList();
        if (!rivals.isEmpty()) {
            throw Problem.usage("The arguments fit " + best.signature + " and " + list(rivals) + "; choose one as in '"
                    + member
                    + best.signature.parameters().stream().map(TypeName::raw).collect(joining(",", "(", ")'")));
        }
        return best;
    }

    private static Fit fit(Signature signature, List<Argument> arguments) {
        Conversion conversion = new Conversion();
        List<@Nullable Object> values = new ArrayList<>();
        for (Argument argument : arguments) {
            try {
                values.add(conversion.convert(argument, signature.parameter(values.size())));
            } catch (Problem | IllegalArgumentException e) {
                throw Problem.usage("Argument " + (values.size() + 1) + " of " + signature + ": " + e.getMessage());
            }
        }
        return new Fit(signature, values, conversion.cost());
    }

    private static String list(List<Signature> signatures) {
        return signatures.stream().map(Signature::declaration).collect(joining(" and "));
    }
}
