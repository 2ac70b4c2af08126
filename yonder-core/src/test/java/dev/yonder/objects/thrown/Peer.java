package dev.yonder.objects.thrown;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.values.PlainData;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Stands in for boxing: threads cannot cross, and every other value waits here under a number. */
final class Peer implements Throwables.FieldWriter, Throwables.FieldReader {
    private final List<Object> values = new ArrayList<>();
    private final ClassLoader loader;
    private final Set<Class<?>> unknown;

    Peer(ClassLoader loader, Class<?>... unknown) {
        this.loader = loader;
        this.unknown = Set.of(unknown);
    }

    Peer(Class<?>... unknown) {
        this(Peer.class.getClassLoader(), unknown);
    }

    Throwable cross(Throwable thrown) {
        return Throwables.read(PlainData.sent(Throwables.write(thrown, this)), this);
    }

    @Override
    public Object box(Object value, Type declared) {
        if (value instanceof Thread) {
            throw new RefusedException("a Thread stays at home");
        }
        values.add(value);
        return values.size() - 1;
    }

    @Override
    public Object unbox(Object boxed, Type declared) {
        if (boxed instanceof Long index && index >= 0 && index < values.size()) {
            return values.get(index.intValue());
        }
        throw new RefusedException("not a box");
    }

    @Override
    public Class<?> findClass(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            return unknown.contains(type) ? null : type;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
