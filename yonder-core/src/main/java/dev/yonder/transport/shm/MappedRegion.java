package dev.yonder.transport.shm;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import org.jspecify.annotations.Nullable;

/**
 * Mapped bytes that can be unmapped at once, where the collector might wait until the process has run out of mappings.
 * Java 22 has arenas for that; before, there is only {@code Unsafe}, of which later releases warn.
 */
record MappedRegion(ByteBuffer bytes, Closeable unmapper) {
    private static final int FIRST_WITH_ARENAS = 22;

    static MappedRegion map(FileChannel file, int size) throws IOException {
        try {
            return Runtime.version().feature() >= FIRST_WITH_ARENAS ? inArena(file, size) : withCleaner(file, size);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM cannot unmap memory", e);
        }
    }

    private static MappedRegion inArena(FileChannel file, long size) throws IOException, ReflectiveOperationException {
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        Method map = FileChannel.class.getMethod("map", MapMode.class, long.class, long.class, arenas);
        Method close = arenas.getMethod("close");
        Object arena = call(arenas.getMethod("ofShared"), null);
        Object segment = call(map, file, MapMode.READ_WRITE, 0L, size, arena);
        ByteBuffer bytes = (ByteBuffer) call(map.getReturnType().getMethod("asByteBuffer"), segment);
        return new MappedRegion(bytes, () -> call(close, arena));
    }

    private static MappedRegion withCleaner(FileChannel file, long size)
            throws IOException, ReflectiveOperationException {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Method clean = instance.getType().getMethod("invokeCleaner", ByteBuffer.class);
        ByteBuffer bytes = file.map(MapMode.READ_WRITE, 0, size);
        return new MappedRegion(bytes, () -> call(clean, unsafe, bytes));
    }

    private static Object call(Method method, @Nullable Object target, Object... arguments) throws IOException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw new IOException(method.getName() + " failed: " + e.getCause(), e);
        } catch (IllegalAccessException e) {
            throw new LinkageError("this JVM cannot unmap memory", e);
        }
    }
}
