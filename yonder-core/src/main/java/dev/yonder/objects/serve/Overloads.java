package dev.yonder.objects.serve;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.ArgumentFit;
import dev.yonder.objects.marshal.ArgumentFit.Fit;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the method for a call by name, in javac's phases: without boxing, with boxing, with varargs. Only if none of
 * those finds one are conversions tried that javac lacks, which peers without Java's types need.
 */
final class Overloads {
    private final ArgumentFit fits;
    private final boolean isPeerUntyped;
    private final boolean peerNamesClasses;

    /** A method, and one argument for each of its parameters. */
    record Choice(Operation operation, List<?> arguments) {}

    /** One way to match the given arguments, each with the type that it would have to fit. */
    private record Match(Choice choice, List<JavaType> types, List<?> given, boolean spreads) {
        Class<?> typeOfLast() {
            return types.get(given.size() - 1).raw();
        }
    }

    /** When a match is tried. Of two that both coerce or both round, the one that does so to fewer arguments is first. */
    private record Phase(Fit worst, boolean spreads, int count) {
        static final Comparator<Phase> ORDER =
                Comparator.comparing(Phase::worst).thenComparing(Phase::spreads).thenComparingInt(Phase::count);
    }

    Overloads(Marshaller marshaller) {
        this.fits = new ArgumentFit(marshaller);
        this.isPeerUntyped = marshaller.isPeerUntyped();
        this.peerNamesClasses = marshaller.peerNamesClasses();
    }

    Choice choose(List<Operation> candidates, List<?> positional, Map<String, ?> named) {
        List<Match> matches = new ArrayList<>();
        for (Operation candidate : candidates) {
            addMatches(candidate, positional, named, matches);
        }
        if (peerNamesClasses && matches.stream().anyMatch(this::takesSequenceAsVarargs)) {
            matches.removeIf(match -> match.typeOfLast() == Object.class);
        }
        if (matches.size() == 1) {
            // Unboxing says more exactly than this could why an argument does not fit.
            return matches.get(0).choice;
        }
        // Matches are judged once, since a trial conversion may copy a large array.
        Map<Phase, List<Match>> byPhase = new TreeMap<>(Phase.ORDER);
        for (Match match : matches) {
            Phase phase = phaseOf(match);
            if (phase.worst != Fit.NONE) {
                byPhase.computeIfAbsent(phase, first -> new ArrayList<>()).add(match);
            }
        }
        if (!byPhase.isEmpty()) {
            return mostSpecific(byPhase.values().iterator().next());
        }
        boolean lacksNames = !named.isEmpty()
                && candidates.stream().allMatch(c -> c.parameterNames().isEmpty());
        throw new RefusedException("no method fits the arguments (" + describe(positional, named) + "); there are "
                + candidates.stream().map(Operation::toString).collect(joining("; "))
                + (lacksNames ? ". To name arguments, compile the class with -parameters" : ""));
    }

    private static void addMatches(Operation operation, List<?> positional, Map<String, ?> named, List<Match> into) {
        List<JavaType> types = operation.parameters();
        List<@Nullable Object> given = new ArrayList<>(positional);
        List<String> names = named.isEmpty() ? List.of() : operation.parameterNames();
        while (given.size() < names.size() && named.containsKey(names.get(given.size()))) {
            given.add(named.get(names.get(given.size())));
        }
        if (given.size() != positional.size() + named.size()) {
            return;
        }
        if (given.size() == types.size()) {
            into.add(new Match(new Choice(operation, given), types, given, false));
        }
        int fixed = types.size() - 1;
        if (operation.executable().isVarArgs() && given.size() >= fixed) {
            List<@Nullable Object> packed = new ArrayList<>(given.subList(0, fixed));
            packed.add(given.subList(fixed, given.size()));
            // One more than was given, so that two methods can be compared even with no variable arguments.
            List<JavaType> spread = new ArrayList<>(types.subList(0, fixed));
            while (spread.size() <= given.size()) {
                spread.add(types.get(fixed).component());
            }
            into.add(new Match(new Choice(operation, packed), spread, given, true));
        }
    }

    /** Python writes an array as a list, and javac takes an array for all the variable arguments, not for one object. */
    private boolean takesSequenceAsVarargs(Match match) {
        return !match.spreads
                && match.choice.operation.executable().isVarArgs()
                && ArgumentFit.isPlainSequence(match.given.get(match.given.size() - 1))
                && phaseOf(match).worst != Fit.NONE;
    }

    private Phase phaseOf(Match match) {
        Fit worst = match.spreads ? Fit.BOXED : Fit.STRICT;
        int count = 0;
        for (int i = 0; i < match.given.size() && worst != Fit.NONE; i++) {
            Fit fit = fits.of(match.given.get(i), match.types.get(i));
            if (fit.compareTo(worst) > 0) {
                worst = fit;
                count = 0;
            }
            count += fit == worst && fit.compareTo(Fit.COERCED) >= 0 ? 1 : 0;
        }
        return new Phase(worst, match.spreads, count);
    }

    private Choice mostSpecific(List<Match> applicable) {
        List<Match> best = applicable.stream()
                .filter(match -> applicable.stream()
                        .noneMatch(other -> isAsSpecific(other, match) && !isAsSpecific(match, other)))
                .toList();
        best = best.size() > 1 && isPeerUntyped ? bestRanked(best) : best;
        if (best.size() == 2 && peerNamesClasses && best.stream().anyMatch(this::takesSequenceAsVarargs)) {
            // A tuple goes where a list would, as between print(Iterable) and print(Object...).
            List<Match> ofList = best.stream()
                    .filter(match -> match.typeOfLast().isAssignableFrom(List.class))
                    .toList();
            best = ofList.isEmpty() ? best : ofList;
        }
        if (best.size() > 1) {
            throw new RefusedException("the call is ambiguous between "
                    + best.stream()
                            .map(match -> match.choice.operation.toString())
                            .collect(joining(" and "))
                    + "; give the arguments more exact types"
                    + (isPeerUntyped ? " with yonder.cast(type, value)" : ""));
        }
        return best.get(0).choice;
    }

    /** Whether a list is meant as an array or as something else stays for the caller to say. */
    private List<Match> bestRanked(List<Match> tied) {
        Map<Integer, List<Match>> byRank = new TreeMap<>();
        for (Match match : tied) {
            int rank = 0;
            for (int i = 0; i < match.given.size(); i++) {
                if (match.types.get(i).raw().isArray()
                        != tied.get(0).types.get(i).raw().isArray()) {
                    return tied;
                }
                rank += fits.rank(match.given.get(i), match.types.get(i));
            }
            byRank.computeIfAbsent(rank, first -> new ArrayList<>()).add(match);
        }
        return byRank.values().iterator().next();
    }

    private static boolean isAsSpecific(Match match, Match other) {
        for (int i = 0; i < match.types.size(); i++) {
            if (!ArgumentFit.isSubtype(
                    match.types.get(i).raw(), other.types.get(i).raw())) {
                return false;
            }
        }
        return true;
    }

    private String describe(List<?> positional, Map<String, ?> named) {
        List<String> types = new ArrayList<>();
        positional.forEach(node -> types.add(fits.typeName(node)));
        named.forEach((name, node) -> types.add(name + "=" + fits.typeName(node)));
        return PeerText.printable(String.join(", ", types));
    }
}
