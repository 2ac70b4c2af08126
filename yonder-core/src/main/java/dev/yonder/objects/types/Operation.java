package dev.yonder.objects.types;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.ByValue;
import dev.yonder.dispatch.DurationEstimate;
import java.lang.reflect.Method;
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

/** One method of a {@link View}, standing for all its declarations and bridges. Only the view's builder changes it. */
public final class Operation {
    private final String label;
    private final List<JavaType> parameters;
    private final boolean readOnly;
    private final Method method;
    private final DurationEstimate duration = new DurationEstimate();
    private final Set<String> signatures = new LinkedHashSet<>();
    private final Map<TypeVariable<?>, JavaType> typeArguments = new LinkedHashMap<>();
    private final boolean[] parameterByValue;
    private final boolean interruptible;
    private final @Nullable JavaType navigableResult;
    private JavaType result;
    private boolean resultByValue;
    private @Nullable Method invocable;

    Operation(JavaType owner, Method method, boolean readOnly) {
        this.label = owner.raw().getSimpleName().isEmpty() || owner.raw().isHidden()
                ? method.getName()
                : owner.raw().getSimpleName() + "." + method.getName();
        this.method = method;
        this.readOnly = readOnly;
        this.parameterByValue = new boolean[method.getParameterCount()];
        this.result = CollectionTypes.result(owner, method);
        this.navigableResult = CollectionTypes.navigableResult(owner, method);
        List<JavaType> resolved = new ArrayList<>();
        for (int i = 0; i < method.getParameterCount(); i++) {
            resolved.add(CollectionTypes.parameter(owner, method, i));
        }
        this.parameters = List.copyOf(resolved);
        this.interruptible = Arrays.stream(method.getExceptionTypes())
                .anyMatch(thrown -> thrown.isAssignableFrom(InterruptedException.class));
    }

    /** {@code name(erased,parameter,types)}: what matches a method between peers. */
    static String signature(String name, List<Class<?>> parameters) {
        StringBuilder text = new StringBuilder(name).append('(');
        for (int i = 0; i < parameters.size(); i++) {
            text.append(i == 0 ? "" : ",").append(parameters.get(i).getTypeName());
        }
        return text.append(')').toString();
    }

    /** Takes in a declaration of this method, as seen from {@code owner}. */
    void absorb(JavaType owner, Method declaration) {
        signatures.add(signature(name(), List.of(declaration.getParameterTypes())));
        JavaType declaredResult = owner.resolve(declaration.getGenericReturnType());
        if (!readOnly && result.raw() != declaredResult.raw() && result.raw().isAssignableFrom(declaredResult.raw())) {
            result = declaredResult;
        }
        if (!Classes.isJdk(declaration.getDeclaringClass())) {
            resultByValue |= declaration.isAnnotationPresent(ByValue.class);
            Parameter[] declared = declaration.getParameters();
            for (int i = 0; i < declared.length; i++) {
                parameterByValue[i] |= declared[i].isAnnotationPresent(ByValue.class);
            }
        }
        if (List.of(declaration.getParameterTypes()).contains(Object.class)) {
            for (TypeVariable<?> variable : declaration.getDeclaringClass().getTypeParameters()) {
                typeArguments.put(variable, owner.resolve(variable));
            }
        }
        offer(declaration);
    }

    /** Any declaration that is accessible will do to call the method by. */
    void offer(Method declaration) {
        if (invocable == null && Members.whyUnusable(declaration) == null && Access.open(declaration)) {
            invocable = declaration;
        }
    }

    void alias(String signature) {
        signatures.add(signature);
    }

    public String name() {
        return method.getName();
    }

    /** {@code Type.method}, for messages. */
    public String label() {
        return label;
    }

    /** The most specific declaration. */
    public Method method() {
        return method;
    }

    /** Null if the method's module is closed to us, or it names a missing class. Call it through {@link Access}. */
    public @Nullable Method invocable() {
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
        return Arrays.stream(method.getParameters())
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
        return result.raw() == CompletableFuture.class || result.raw() == CompletionStage.class;
    }

    public boolean isInterruptible() {
        return interruptible;
    }

    /** Whether it names {@code InterruptedException} itself, and so would throw it at once on an interrupted thread. */
    public boolean declaresInterrupt() {
        return interruptible && List.of(method.getExceptionTypes()).contains(InterruptedException.class);
    }

    public boolean isResultByValue() {
        return resultByValue;
    }

    public boolean isByValue(int parameter) {
        return parameterByValue[parameter];
    }

    /** Whether it is granted for reading only, and returns a view through which its collection could be changed. */
    public boolean returnsReadOnlyWindow() {
        return readOnly && Gate.isWindow(method.getReturnType());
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
        JavaType type =
                method.getGenericParameterTypes()[index] == Object.class ? JavaType.OBJECT : parameters.get(index);
        return method.isVarArgs() && index == parameters.size() - 1 ? type.component() + "..." : type.toString();
    }
}
