package dev.yonder.objects;

import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A peer's object, used by name. The peer chooses the overload and converts the arguments. */
final class DynamicObject implements RemoteObject {
    final Stub stub;

    DynamicObject(Stub stub) {
        this.stub = stub;
    }

    static Object of(Import target) {
        Object known = target.face(DynamicObject.class);
        return known != null
                ? known
                : target.keep(DynamicObject.class, new DynamicObject(new Stub(target, null, null)));
    }

    @Override
    public String typeName() {
        return stub.target.type.name;
    }

    @Override
    public List<Member> members() {
        return List.copyOf(stub.target.type.members);
    }

    @Override
    public @Nullable Object call(String method, @Nullable Object... arguments) {
        RemoteCall call = newCall(method);
        for (Object argument : arguments) {
            call.argument(argument, typeFor(method, argument));
        }
        return finish(call, method);
    }

    @Override
    public @Nullable Object callNamed(String method, Map<String, ? extends @Nullable Object> arguments) {
        RemoteCall call = newCall(method);
        arguments.forEach((name, argument) -> call.argument(name, argument, typeFor(method, argument)));
        return finish(call, method);
    }

    @Override
    public @Nullable Object get(String field) {
        return newCall(field).argument(field, JavaType.OBJECT).call(Requests.GET, JavaType.ANY);
    }

    @Override
    public void set(String field, @Nullable Object value) {
        newCall(field)
                .argument(field, JavaType.OBJECT)
                .argument(value, typeFor(field, value))
                .call(Requests.SET, JavaType.ANY);
    }

    @Override
    public <T> T as(Class<T> type) {
        return type.cast(Binding.proxy(stub.target, JavaType.of(type)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return Identity.areEqual(stub, this, other);
    }

    @Override
    public int hashCode() {
        return Identity.hashCodeOf(stub);
    }

    @Override
    public String toString() {
        return Identity.text(stub);
    }

    private RemoteCall newCall(String member) {
        return stub.newLoudCall(typeName() + "." + member).dynamic(true);
    }

    /** Where only some overloads are asynchronous, the call waits for the method and gets its future as a value. */
    private @Nullable Object finish(RemoteCall call, String method) {
        boolean async = false;
        for (Member member : stub.target.type.members) {
            if (member.name().equals(method)) {
                if (member.kind() == Member.Kind.METHOD) {
                    return call.call(method, JavaType.ANY);
                }
                async |= member.kind() == Member.Kind.ASYNC_METHOD;
            }
        }
        return async
                ? call.start(method, JavaType.ANY, new RemoteFuture(null, JavaType.ANY))
                : call.call(method, JavaType.ANY);
    }

    /** An argument is sent as the nearest of its types that a parameter of the method names. */
    private JavaType typeFor(String method, @Nullable Object argument) {
        if (argument == null || Scalars.isScalar(argument.getClass())) {
            return JavaType.OBJECT;
        }
        for (Class<?> type : Classes.supertypes(argument.getClass())) {
            for (RemoteType.RemoteMethod candidate : stub.target.type.methods) {
                List<String> parameters = candidate.parameters();
                if (candidate.name().equals(method)
                        && (parameters.contains(type.getName()) || parameters.contains(type.getName() + "[]"))) {
                    return JavaType.of(type);
                }
            }
        }
        return JavaType.OBJECT;
    }
}
