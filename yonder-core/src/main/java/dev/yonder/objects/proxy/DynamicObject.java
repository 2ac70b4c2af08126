package dev.yonder.objects.proxy;

import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.call.ArgumentWriter;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Operations;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A peer's object, used by name. The peer chooses the overload and converts the arguments. */
final class DynamicObject implements RemoteObject {
    final Stub stub;

    DynamicObject(Stub stub) {
        this.stub = stub;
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
        return invoke(method, arguments, List.of());
    }

    @Override
    public @Nullable Object callNamed(String method, Map<String, ? extends @Nullable Object> arguments) {
        return invoke(method, arguments.values().toArray(), List.copyOf(arguments.keySet()));
    }

    @Override
    public @Nullable Object get(String field) {
        return stub.callee.call(describe(field, Operations.GET, List.of()), field);
    }

    @Override
    public void set(String field, @Nullable Object value) {
        stub.callee.call(describe(field, Operations.SET, List.of()), field, value);
    }

    @Override
    public <T> T as(Class<T> type) {
        return type.cast(stub.factory.proxy(stub.target, JavaType.of(type)));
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

    /** Where only some overloads are asynchronous, the call waits for the method and gets its future as a value. */
    private @Nullable Object invoke(String name, @Nullable Object[] arguments, List<String> names) {
        boolean isAsync = false;
        for (Member member : stub.target.type.members) {
            if (member.name().equals(name) && member.kind() != Member.Kind.FIELD) {
                isAsync = member.kind() == Member.Kind.ASYNC_METHOD;
                if (!isAsync) {
                    break;
                }
            }
        }
        RemoteMethod method = describe(name, name, names);
        return isAsync ? stub.callee.start(method, arguments) : stub.callee.call(method, arguments);
    }

    private RemoteMethod describe(String member, String selector, List<String> names) {
        ArgumentWriter writer = (boxer, arguments, i) -> boxer.box(arguments[i], typeFor(member, arguments[i]));
        return new RemoteMethod(
                typeName() + "." + member,
                selector,
                Effect.MAY_CHANGE,
                writer,
                names,
                JavaType.ANY,
                Copying.NONE,
                true,
                false,
                /* obstacle= */ null);
    }

    /** An argument is sent as the nearest of its types that a parameter of the method names. */
    private JavaType typeFor(String method, @Nullable Object argument) {
        if (argument == null || Kind.isScalar(argument.getClass())) {
            return JavaType.OBJECT;
        }
        for (Class<?> type : Classes.supertypes(argument.getClass())) {
            for (RemoteType.DescribedMethod candidate : stub.target.type.methods) {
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
