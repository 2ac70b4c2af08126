package dev.yonder.objects.proxy;

import dev.yonder.objects.types.Bytecode;
import dev.yonder.objects.types.Classes;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Calls the synchronized methods of a class that uses {@link Object#wait}. On a blank instance such a method holds the
 * proxy's monitor. It must let go of that while the original waits, or no other thread could make the call that wakes it.
 */
final class MonitorCalls {
    private static final Set<String> WAITING = Set.of("wait", "timedWait");

    private static final ClassValue<Boolean> WAITS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !Classes.isJdk(type) && (callsWait(type) || get(type.getSuperclass()));
        }
    };

    private MonitorCalls() {}

    static boolean applyTo(Object proxy, Method method) {
        return Modifier.isSynchronized(method.getModifiers())
                && !proxy.getClass().isSynthetic()
                && Thread.holdsLock(proxy)
                && WAITS.get(proxy.getClass());
    }

    /** Waits for the call on the proxy's monitor, which this thread holds. */
    static @Nullable Object await(Object proxy, CompletableFuture<?> call, boolean isInterruptible) throws Throwable {
        var unused = call.whenCompleteAsync((result, failure) -> {
            synchronized (proxy) {
                proxy.notifyAll();
            }
        });
        boolean wasInterrupted = false;
        while (!call.isDone()) {
            try {
                proxy.wait();
            } catch (InterruptedException e) {
                if (isInterruptible && call.cancel(true)) {
                    throw e;
                }
                wasInterrupted = true;
            }
        }
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw e.getCause() == null ? e : e.getCause();
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean callsWait(Class<?> type) {
        ClassReader reader = Bytecode.read(type, Type.getInternalName(type));
        if (reader == null) {
            return true;
        }
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        for (MethodNode method : node.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call && WAITING.contains(call.name)) {
                    return true;
                }
            }
        }
        return false;
    }
}
