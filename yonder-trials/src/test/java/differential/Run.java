package differential;

import dev.yonder.api.YonderException;
import dev.yonder.objects.types.Classes;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One execution of a program, and what it saw at each step. */
final class Run {
    /** Starts the outcome of a step that Yonder, or a cast of what it gave, has failed loudly. */
    static final String REFUSED = "refused: ";

    static final String UNSHOWN = "a value that ";
    static final String CALLED = " called with ";
    static final String LEAVING = " leaving ";

    private static final String THREW = "threw ";

    /** Without the agent a proxy need not be of its object's class, for as long as nothing uses it as that. */
    static final boolean SEES_CLASSES = Boolean.getBoolean("differential.agent");

    /** Null where every step runs in this JVM. */
    private final Site worker;

    private final Map<Integer, Object> variables = new HashMap<>();
    private final StringBuilder notes = new StringBuilder();

    Run(Site worker) {
        this.worker = worker;
    }

    /** Stops after a refusal, since the objects may then differ. */
    static List<String> outcomes(List<Step> steps, Site worker) {
        Run run = new Run(worker);
        List<String> outcomes = new ArrayList<>();
        for (Step step : steps) {
            String outcome = run.execute(step);
            outcomes.add(outcome);
            if (outcome.startsWith(REFUSED)) {
                break;
            }
        }
        return outcomes;
    }

    /** The value that each step gave, or null. */
    static List<Object> results(List<Step> steps, Site worker) {
        Run run = new Run(worker);
        steps.forEach(run::execute);
        return steps.stream().map(step -> run.variable(step.number())).toList();
    }

    Object variable(int number) {
        return variables.get(number);
    }

    void note(String text) {
        if (notes.length() < 2_000) {
            notes.append(CALLED).append(text);
        }
    }

    /** Returns the result or the exception, what the lambdas were called with, and what became of the arguments. */
    String execute(Step step) {
        notes.setLength(0);
        Object[] values;
        try {
            values = step.arguments().stream()
                    .map(argument -> argument.evaluate(this))
                    .toArray();
        } catch (RuntimeException | StackOverflowError e) {
            return describe(e, true);
        }
        String outcome = call(step, values);
        StringBuilder all = new StringBuilder(outcome).append(notes);
        for (int i = 0; i < values.length && !outcome.startsWith(REFUSED); i++) {
            if (step.arguments().get(i) instanceof Argument.Container) {
                all.append(LEAVING).append(show(values[i]));
            }
        }
        int refusal = all.indexOf(REFUSED);
        return all.substring(Math.max(refusal, 0));
    }

    private String call(Step step, Object[] values) {
        Object result;
        try {
            result = worker != null && step.isInWorker()
                    ? worker.apply(step.use(), values)
                    : step.use().apply(values);
        } catch (InvocationTargetException e) {
            return describe(e.getCause(), false);
        } catch (Exception | LinkageError e) {
            return describe(e, true);
        }
        variables.put(step.number(), result);
        return SEES_CLASSES ? show(result) + classOf(result) : show(result);
    }

    /** The nearest class of a library that code outside it could test for. */
    private static String classOf(Object value) {
        Class<?> type = value == null ? Object.class : value.getClass();
        while (!Classes.isJdk(type) && (type.isSynthetic() || !Api.isPublic(type))) {
            type = type.getSuperclass();
        }
        return Classes.isJdk(type) ? "" : " of " + type.getName();
    }

    private static String show(Object value) {
        try {
            return Text.of(value);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return UNSHOWN + describe(e, false);
        }
    }

    private static String describe(Throwable thrown, boolean isOutsideTheCall) {
        Throwable refusal = Stream.iterate(thrown, cause -> cause != null, Throwable::getCause)
                .limit(10)
                .filter(YonderException.class::isInstance)
                .findFirst()
                .orElse(null);
        if (refusal != null) {
            return REFUSED + refusal.getMessage();
        } else if (isOutsideTheCall && thrown instanceof IllegalArgumentException) {
            return REFUSED + "a value is not of the class that it has locally";
        }
        // The JDK words these by the names of classes, loaders and variables, or differently in each constant
        // collection.
        boolean hasOwnMessage = !(thrown instanceof NullPointerException
                || thrown instanceof ClassCastException
                || thrown instanceof UnsupportedOperationException
                || thrown instanceof ArrayStoreException);
        return THREW
                + thrown.getClass().getName()
                + (hasOwnMessage ? ": " + Text.withoutIdentities(String.valueOf(thrown.getMessage())) : "");
    }
}
