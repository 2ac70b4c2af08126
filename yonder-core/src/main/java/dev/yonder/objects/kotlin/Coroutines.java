package dev.yonder.objects.kotlin;

import static dev.yonder.objects.kotlin.Library.call;
import static dev.yonder.objects.kotlin.Library.get;

import dev.yonder.objects.types.Operation;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The continuations and coroutine contexts of Kotlin's standard library. */
public final class Coroutines {
    private static final String CONTEXT = "kotlin.coroutines.CoroutineContext";
    private static final String INTERCEPTOR = "kotlin.coroutines.ContinuationInterceptor";
    private static final String INTRINSICS = "kotlin.coroutines.intrinsics.IntrinsicsKt";
    private static final ClassValue<Coroutines> BY_CONTINUATION = new ClassValue<>() {
        @Override
        protected Coroutines computeValue(Class<?> continuation) {
            return new Coroutines(continuation);
        }
    };

    /** What a suspend function returns if its outcome is to go to its continuation. */
    public final Object suspended;

    /** Null without kotlinx.coroutines, where nothing can be cancelled and there are no dispatchers. */
    public final @Nullable Jobs jobs;

    public final Object emptyContext;
    final Object unit;

    private final Class<?> continuation;
    private final Object interceptorKey;
    private final MethodHandle getContext;
    private final MethodHandle resumeWith;
    private final MethodHandle intercepted;
    private final MethodHandle interceptContinuation;
    private final MethodHandle getElement;
    private final MethodHandle createFailure;
    private final MethodHandle throwOnFailure;

    private Coroutines(Class<?> continuation) {
        Library library = new Library(continuation.getClassLoader());
        this.continuation = continuation;
        this.unit = library.constant("kotlin.Unit", "INSTANCE");
        this.emptyContext = library.constant("kotlin.coroutines.EmptyCoroutineContext", "INSTANCE");
        this.interceptorKey = library.constant(INTERCEPTOR, "Key");
        this.suspended = library.constant("kotlin.coroutines.intrinsics.CoroutineSingletons", "COROUTINE_SUSPENDED");
        this.getContext = library.method(continuation.getName(), "getContext");
        this.resumeWith = library.method(continuation.getName(), "resumeWith", Object.class);
        this.intercepted = library.method(INTRINSICS, "intercepted", continuation);
        this.interceptContinuation = library.method(INTERCEPTOR, "interceptContinuation", continuation);
        this.getElement = library.method(CONTEXT, "get", library.type(CONTEXT + "$Key"));
        this.createFailure = library.method("kotlin.ResultKt", "createFailure", Throwable.class);
        this.throwOnFailure = library.method("kotlin.ResultKt", "throwOnFailure", Object.class);
        this.jobs = library.has(Jobs.JOB) ? new Jobs(library, this) : null;
    }

    /** Those that a suspend function was compiled against. */
    public static Coroutines of(Operation suspending) {
        return BY_CONTINUATION.get(Objects.requireNonNull(suspending.continuation()));
    }

    public Object contextOf(Object continuation) {
        return get(getContext, continuation);
    }

    /** A continuation that passes its value, or else its failure, to {@code receiver}. */
    public Object continuation(Object context, BiConsumer<@Nullable Object, @Nullable Throwable> receiver) {
        return Library.implement(continuation, (method, arguments) -> {
            if (method.equals("getContext")) {
                return context;
            }
            Throwable failure = failureOf(arguments[0]);
            receiver.accept(failure == null ? arguments[0] : null, failure);
            return unit;
        });
    }

    /** Resumes a suspended caller on its own dispatcher. */
    public void resume(Object continuation, @Nullable Object value, @Nullable Throwable failure) {
        call(resumeWith, get(intercepted, continuation), failure == null ? value : get(createFailure, failure));
    }

    /** Runs {@code work} on the dispatcher of {@code context}, or here if that has none. */
    public void dispatch(Object context, Runnable work) {
        Object dispatcher = dispatcherOf(context);
        Object start = continuation(context, (value, failure) -> work.run());
        call(resumeWith, dispatcher == null ? start : get(interceptContinuation, dispatcher, start), unit);
    }

    public @Nullable Object dispatcherOf(Object context) {
        return element(context, interceptorKey);
    }

    @Nullable
    Object element(Object context, Object key) {
        return call(getElement, context, key);
    }

    private @Nullable Throwable failureOf(@Nullable Object result) {
        try {
            throwOnFailure.invokeExact(result);
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }
}
