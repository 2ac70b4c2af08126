package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A serializable lambda or method reference as it is written in the source, without the values that it captures. The
 * compiler gives each such lambda a method that takes it apart, and its class one that puts it together again.
 */
public final class Lambda {
    private static final int DESCRIPTION_SIZE = 9;

    private static final ClassValue<Method> WRITE_REPLACE = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> type) {
            return compilerMethod(type, "writeReplace");
        }
    };

    private static final ClassValue<Method> DESERIALIZE = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> type) {
            return compilerMethod(type, "$deserializeLambda$", SerializedLambda.class);
        }
    };

    private final SerializedLambda form;
    private final Class<?> owner;
    private final List<JavaType> parameters = new ArrayList<>();
    private final JavaType result;
    private final String label;

    private Lambda(SerializedLambda form, Class<?> owner) {
        this.form = form;
        this.owner = owner;
        if (hasReceiver()) {
            parameters.add(JavaType.of(
                    (Type) methodType("()" + descriptor(form.getImplClass())).returnType()));
        }
        for (Type parameter : methodType(form.getImplMethodSignature()).parameterArray()) {
            parameters.add(JavaType.of(parameter));
        }
        Type returned = methodType(form.getInstantiatedMethodType()).returnType();
        this.result = returned == Object.class ? JavaType.ANY : JavaType.of(returned);
        String name = form.getImplMethodName();
        String type = form.getImplClass().substring(form.getImplClass().lastIndexOf('/') + 1);
        this.label = hasBody()
                ? "lambda in " + type + "." + name.split("\\$", -1)[1]
                : type + "::" + name.replace("<init>", "new");
    }

    public static boolean isLambda(Class<?> type) {
        return type.isSynthetic() && type.getName().contains("$$Lambda");
    }

    /** Whether {@link #of} and {@link #captured} can read this lambda. The JDK's own are closed. */
    public static boolean isReadable(Object lambda) {
        return lambda instanceof Serializable && !Classes.isJdk(lambda.getClass());
    }

    public static Lambda of(Object lambda) {
        SerializedLambda taken = takeApart(lambda);
        Class<?> owner = require(taken.getCapturingClass(), lambda.getClass().getClassLoader());
        return new Lambda(form(owner, describe(taken), new Object[0]), owner);
    }

    /** Finds the lambda that a peer has described. */
    public static Lambda described(List<?> description, @Nullable ClassLoader loader) {
        Expect.list(description, DESCRIPTION_SIZE);
        Class<?> owner = require(Expect.string(description.get(0)), loader);
        return new Lambda(form(owner, description, new Object[0]), owner);
    }

    public static @Nullable Object[] captured(Object lambda) {
        SerializedLambda taken = takeApart(lambda);
        @Nullable Object[] values = new Object[taken.getCapturedArgCount()];
        Arrays.setAll(values, taken::getCapturedArg);
        return values;
    }

    /** Loads the class that holds a task's code. */
    public static Class<?> require(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name.replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            throw new RefusedException("the worker cannot load the task's code (" + PeerText.printable(e.toString())
                    + "); add its jar or directory with classPath(...)");
        }
    }

    public List<String> description() {
        return describe(form);
    }

    /** Whether the first captured value, if there is one, is the object that its code is a method of. */
    public boolean hasReceiver() {
        int kind = form.getImplMethodKind();
        return kind != MethodHandleInfo.REF_invokeStatic && kind != MethodHandleInfo.REF_newInvokeSpecial;
    }

    /** Whether it has a body of its own, unlike a method reference. */
    public boolean hasBody() {
        return form.getImplMethodName().startsWith("lambda$");
    }

    /** The types of its method's parameters, which begin with those of the captured values. */
    public List<JavaType> parameters() {
        return parameters;
    }

    public JavaType result() {
        return result;
    }

    /** Makes an instance that has captured these values. */
    public Object build(@Nullable Object[] captured) {
        try {
            return Objects.requireNonNull(DESERIALIZE.get(owner).invoke(null, form(owner, description(), captured)));
        } catch (ReflectiveOperationException e) {
            throw new RefusedException(
                    "the worker's " + owner.getName() + " has no lambda " + PeerText.printable(form.getImplMethodName())
                            + " for these values (" + e.getCause() + "); give it the same build of that class",
                    e,
                    false);
        }
    }

    /** Names it for messages: {@code Jsoup::parse}, or {@code lambda in App.main}. */
    @Override
    public String toString() {
        return label;
    }

    private static List<String> describe(SerializedLambda form) {
        return List.of(
                form.getCapturingClass(),
                form.getFunctionalInterfaceClass(),
                form.getFunctionalInterfaceMethodName(),
                form.getFunctionalInterfaceMethodSignature(),
                Integer.toString(form.getImplMethodKind()),
                form.getImplClass(),
                form.getImplMethodName(),
                form.getImplMethodSignature(),
                form.getInstantiatedMethodType());
    }

    private static SerializedLambda form(Class<?> owner, List<?> description, @Nullable Object[] captured) {
        return new SerializedLambda(
                owner,
                Expect.string(description.get(1)),
                Expect.string(description.get(2)),
                Expect.string(description.get(3)),
                Integer.parseInt(Expect.string(description.get(4))),
                Expect.string(description.get(5)),
                Expect.string(description.get(6)),
                Expect.string(description.get(7)),
                Expect.string(description.get(8)),
                captured);
    }

    private static SerializedLambda takeApart(Object lambda) {
        try {
            return (SerializedLambda) WRITE_REPLACE.get(lambda.getClass()).invoke(lambda);
        } catch (ReflectiveOperationException e) {
            throw new RefusedException("a lambda cannot be read: " + e, e, false);
        }
    }

    private static Method compilerMethod(Class<?> type, String name, Class<?>... parameters) {
        Method method;
        try {
            method = type.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new RefusedException(
                    "the worker's " + type.getName() + " has no tasks; give it the same build of that class", e, false);
        }
        if (!method.trySetAccessible()) {
            throw new RefusedException("the lambdas of " + type.getPackageName() + " are closed to Yonder; add \"opens "
                    + type.getPackageName() + " to dev.yonder;\" to its module");
        }
        return method;
    }

    private MethodType methodType(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
    }

    private static String descriptor(String internalName) {
        return internalName.startsWith("[") ? internalName : "L" + internalName + ";";
    }
}
