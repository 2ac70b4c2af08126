package dev.yonder.objects.session;

import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TypeRef;
import java.lang.reflect.Type;

/** Turns the three ways of asking a connection for its root into one. */
abstract class RootedConnection implements Connection {
    /** Returns a proxy of that type. */
    abstract Object root(Type type);

    @Override
    public <T> T root(Class<T> type) {
        return type.cast(root((Type) type));
    }

    @Override
    @SuppressWarnings("unchecked") // The proxy is made for this type.
    public <T> T root(TypeRef<T> type) {
        return (T) root(type.type());
    }

    @Override
    public RemoteObject root() {
        return root(RemoteObject.class);
    }
}
