package dev.yonder.cli.call;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.Connection;
import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.YonderException;
import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A use of a remote member, with the user's arguments read as its signature asks. */
public final class MemberCall {
    private final String name;
    private final boolean mayBeVoid;
    private final Callable<@Nullable Object> action;

    private MemberCall(String name, boolean mayBeVoid, Callable<@Nullable Object> action) {
        this.name = name;
        this.mayBeVoid = mayBeVoid;
        this.action = action;
    }

    /** Prepares a call of a member, which is a name or {@code name(types)}, or a read of that field. */
    public static MemberCall of(Connection connection, Target named, List<Argument> arguments) {
        RemoteObject target = named.object();
        String member = named.member();
        String name = member.replaceFirst("\\(.*", "");
        List<Declaration> overloads = new ArrayList<>();
        for (Member method : target.members()) {
            if (method.name().equals(name) && method.kind() != Member.Kind.FIELD) {
                overloads.add(Declaration.parse(method.declaration()));
            }
        }
        if (overloads.isEmpty()) {
            field(target, name);
            if (!arguments.isEmpty()) {
                throw Problem.usage(name + " is a field, and takes no arguments");
            }
            return new MemberCall(name, false, () -> target.get(name));
        }
        Readings readings = new Readings(member, overloads, withClasses(connection, overloads, arguments));
        List<@Nullable Object> values = readings.values();
        // Sent under the bare name, the 7 of remove(Object) would go to remove(int).
        String method = member.contains("(") && overloads.size() > 1 ? readings.selector() : name;
        return new MemberCall(name, readings.mayBeVoid(values), () -> target.call(method, values.toArray()));
    }

    public static MemberCall ofAssignment(Target named, Argument argument) {
        RemoteObject target = named.object();
        String name = named.member();
        String type = field(target, name).declaration().replaceAll("^final | \\S+$", "");
        Object value = ArgumentReader.read(argument, new TypeName(type));
        return new MemberCall(name, true, () -> {
            target.set(name, value);
            return null;
        });
    }

    /** Tells whether {@code result} comes from a {@code void} method, and so is not to be shown. */
    public boolean isVoid(@Nullable Object result) {
        return mayBeVoid && result == null;
    }

    /** Returns the result, or for a future its outcome. */
    public @Nullable Object run() {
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

    /** Where a parameter is a {@code Class}, the word {@code NAME.class} is the server's class of that name. */
    private static List<Argument> withClasses(
            Connection connection, List<Declaration> overloads, List<Argument> given) {
        List<Argument> arguments = new ArrayList<>();
        for (Argument argument : given) {
            boolean takesClass = overloads.stream()
                    .anyMatch(method -> method.takes(given.size())
                            && method.parameter(arguments.size()).raw().equals("Class"));
            arguments.add(
                    takesClass
                                    && argument instanceof Argument.Word word
                                    && word.text().endsWith(".class")
                            ? new Argument.Ready(connection.type(word.text().replaceFirst("\\.class$", "")))
                            : argument);
        }
        return arguments;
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
}
