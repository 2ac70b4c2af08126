package dev.yonder;

import dev.yonder.api.Worker;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Carries out {@link WithAgent}: the tests run in a worker, since every worker has the agent. */
public final class AgentJvm implements InvocationInterceptor, AfterAllCallback {
    private static Worker<?> shared;

    /** This JVM's worker, which the tests of a class share. */
    public static synchronized Worker<?> worker() {
        if (shared == null) {
            shared = Yonder.worker().jvmFlags("-ea", "-XX:TieredStopAtLevel=1").start();
        }
        return shared;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> test, ExtensionContext context)
            throws Exception {
        invocation.skip();
        Class<?> type = test.getExecutable().getDeclaringClass();
        String name = test.getExecutable().getName();
        String failure = worker().call(() -> run(type, name));
        if (failure != null) {
            throw new AssertionError(failure);
        }
    }

    /** Other tests check that no thread of the library is left. */
    @Override
    public void afterAll(ExtensionContext context) {
        synchronized (AgentJvm.class) {
            if (shared != null) {
                shared.close();
                shared = null;
            }
        }
    }

    private static String run(Class<?> type, String name) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        Method method = type.getDeclaredMethod(name);
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            method.invoke(constructor.newInstance());
            return null;
        } catch (InvocationTargetException e) {
            StringWriter trace = new StringWriter();
            e.getCause().printStackTrace(new PrintWriter(trace));
            return trace.toString();
        }
    }
}
