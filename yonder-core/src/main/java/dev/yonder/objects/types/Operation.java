package dev.yonder.objects.types;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.ByValue;
import dev.yonder.dispatch.DurationEstimate;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One method or constructor of a {@link View}, standing for all its declarations and bridges. Only the view's builder
 * changes it.
 */
public final class Operation {
    /** The name of every constructor. */
    public static final String CONSTRUCTOR = "new";

    private final String label;
    private final List<JavaType> parameters;
    private final boolean readOnly;
    private final Executable executable;
    private final DurationEstimate duration = new DurationEstimate();
    private final Set<String> signatures = new LinkedHashSet<>();
    private final Map<TypeVariable<?>, JavaType> typeArguments = new LinkedHashMap<>();
    private final boolean[] parameterByValue;
    private final boolean interruptible;
    private final boolean returnsForbidden;
    private final @Nullable JavaType navigableResult;
    private final @Nullable Class<?> continuation;
    private final boolean givesElement;
    private JavaType result;
    private boolean resultByValue;
    private @Nullable Executable invocable;

    Operation(JavaType owner, Executable executable, boolean readOnly) {
        this.executable = executable;
        this.label = owner.raw().getSimpleName().isEmpty() || owner.raw().isHidden()
                ? name()
                : owner.raw().getSimpleName() + "." + name();
        this.readOnly = readOnly;
        this.givesElement = CollectionTypes.givesElement(owner, executable);
        this.parameterByValue = new boolean[executable.getParameterCount()];
        List<JavaType> resolved = new ArrayList<>();
        if (executable instanceof Method method && !Modifier.isStatic(method.getModifiers())) {
            this.result = CollectionTypes.result(owner, method);
            this.navigableResult = CollectionTypes.navigableResult(owner, method);
            for (int i = 0; i < method.getParameterCount(); i++) {
                resolved.add(CollectionTypes.parameter(owner, method, i));
            }
        } else {
            this.result = executable instanceof Method method ? owner.resolve(method.getGenericReturnType()) : owner;
            this.navigableResult = null;
            for (Parameter parameter : executable.getParameters()) {
                resolved.add(owner.resolve(parameter.getParameterizedType()));
            }
        }
        this.continuation = isSuspending(resolved, result)
                ? resolved.get(resolved.size() - 1).raw()
                : null;
        if (continuation != null) {
            JavaType outcome = resolved.remove(resolved.size() - 1).argumentOf(continuation, 0);
            this.result =
                    JavaType.of(CompletableFuture.class, outcome.raw() == Object.class ? outcome : outcome.strict());
        }
        this.parameters = List.copyOf(resolved);
        Class<?> erased = executable instanceof Method method ? method.getReturnType() : Object.class;
        this.returnsForbidden =
                !erased.isPrimitive() && !erased.isInterface() && erased != Class.class && Gate.isForbidden(erased);
        this.interruptible = Arrays.stream(executable.getExceptionTypes())
                .anyMatch(thrown -> thrown.isAssignableFrom(InterruptedException.class));
    }

    private static boolean isSuspending(List<JavaType> parameters, JavaType result) {
        return result.raw() == Object.class
                && !parameters.isEmpty()
                && parameters.get(parameters.size() - 1).raw().getName().equals(KotlinTypes.CONTINUATION);
    }

    /** {@code name(erased,parameter,types)}: what matches a method between peers. */
    static String signature(String name, List<Class<?>> parameters) {
        StringBuilder text = new StringBuilder(name).append('(');
        for (int i = 0; i < parameters.size(); i++) {
            text.append(i == 0 ? "" : ",").append(parameters.get(i).getTypeName());
        }
        return text.append(')').toString();
    }

    public static String signature(Method method) {
        return signature(method.getName(), List.of(method.getParameterTypes()));
    }

    /** Takes in a declaration of this method, as seen from {@code owner}. */
    void absorb(JavaType owner, Method declaration) {
        signatures.add(signature(name(), List.of(declaration.getParameterTypes())));
        JavaType declaredResult = CollectionTypes.result(owner, declaration);
        if (!readOnly && result.raw() != declaredResult.raw() && result.raw().isAssignableFrom(declaredResult.raw())) {
            result = declaredResult;
        }
        if (List.of(declaration.getParameterTypes()).contains(Object.class)) {
            for (TypeVariable<?> variable : declaration.getDeclaringClass().getTypeParameters()) {
                typeArguments.put(variable, owner.resolve(variable));
            }
        }
        readAnnotations(declaration);
        offer(declaration);
    }

    void readAnnotations(Executable declaration) {
        if (!Classes.isJdk(declaration.getDeclaringClass())) {
            resultByValue |= declaration.isAnnotationPresent(ByValue.class);
            Parameter[] declared = declaration.getParameters();
            for (int i = 0; i < declared.length; i++) {
                parameterByValue[i] |= declared[i].isAnnotationPresent(ByValue.class);
            }
        }
    }

    /** Any declaration that is accessible will do to call the method by. */
    void offer(Executable declaration) {
        if (invocable == null && Members.whyUnusable(declaration) == null && Access.open(declaration)) {
            invocable = declaration;
        }
    }

    void alias(String signature) {
        signatures.add(signature);
    }

    public String name() {
        return executable instanceof Method ? executable.getName() : CONSTRUCTOR;
    }

    /** {@code Type.method}, for messages. */
    public String label() {
        return label;
    }

    /** The most specific declaration. */
    public Executable executable() {
        return executable;
    }

    /** The same as {@link #executable}, in the view of an object, which has no constructors. */
    public Method method() {
        return (Method) executable;
    }

    /** Null if the method's module is closed to us, or it names a missing class. Call it through {@link Access}. */
    public @Nullable Executable invocable() {
        return invocable;
    }

    public Set<String> signatures() {
        return signatures;
    }

    public List<JavaType> parameters() {
        return parameters;
    }

    /** The type arguments of the classes that declare this method, if it has a parameter that erases to {@code Object}. */
    public Map<TypeVariable<?>, JavaType> typeArguments() {
        return typeArguments;
    }

    /** The parameters' names; none if the class was compiled without them. */
    public List<String> parameterNames() {
        return Arrays.stream(executable.getParameters())
                .limit(parameters.size())
                .filter(Parameter::isNamePresent)
                .map(Parameter::getName)
                .toList();
    }

    public JavaType result() {
        return result;
    }

    /** The type to send {@code value} as, which the method has returned. */
    public JavaType resultFor(@Nullable Object value) {
        return navigableResult != null && navigableResult.raw().isInstance(value) ? navigableResult : result;
    }

    public boolean returnsFuture() {
        return !givesElement && (result.raw() == CompletableFuture.class || result.raw() == CompletionStage.class);
    }

    /**
     * Null unless it is a Kotlin suspend function. Peers see one as a method that returns a future, so its continuation
     * is not among the {@link #parameters}.
     */
    public @Nullable Class<?> continuation() {
        return continuation;
    }

    /** Whether its result is declared as a class that only a trusted peer may get. */
    public boolean returnsForbidden() {
        return returnsForbidden;
    }

    public boolean isInterruptible() {
        return interruptible;
    }

    /** Whether it names {@code InterruptedException} itself, and so would throw it at once on an interrupted thread. */
    public boolean declaresInterrupt() {
        return interruptible && List.of(executable.getExceptionTypes()).contains(InterruptedException.class);
    }

    public boolean isResultByValue() {
        return resultByValue;
    }

    public boolean isByValue(int parameter) {
        return parameterByValue[parameter];
    }

    /** Whether it is granted for reading only, and returns a view through which its collection could be changed. */
    public boolean returnsReadOnlyWindow() {
        return readOnly && Gate.isWindow(method().getReturnType());
    }

    public DurationEstimate duration() {
        return duration;
    }

    /** As in source: {@code Item find(String name)}. */
    @Override
    public String toString() {
        List<String> names = parameterNames();
        return IntStream.range(0, parameters.size())
                .mapToObj(i -> typeText(i) + (names.isEmpty() ? "" : " " + names.get(i)))
                .collect(joining(", ", result + " " + name() + "(", ")"));
    }

    private String typeText(int index) {
        boolean isObject = executable.getParameters()[index].getParameterizedType() == Object.class;
        JavaType type = isObject ? JavaType.OBJECT : parameters.get(index);
        return executable.isVarArgs() && index == parameters.size() - 1 ? type.component() + "..." : type.toString();
    }
}
