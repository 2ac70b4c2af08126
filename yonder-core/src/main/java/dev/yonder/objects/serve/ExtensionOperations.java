package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.call.ArgumentWriter;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.extension.Extension;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the instances of a trusted peer's subclasses, and runs the members that those inherit. One per connection. */
final class ExtensionOperations {
    private static final Pattern WORDS = Pattern.compile(" ");

    private final Marshaller marshaller;
    private final CallPipeline pipeline;
    private final Map<List<String>, Subclass> subclasses = new ConcurrentHashMap<>();

    /** An extension, and how each of its overrides is called. */
    private record Subclass(Extension extension, List<RemoteMethod> overrides) {}

    ExtensionOperations(Marshaller marshaller, CallPipeline pipeline) {
        this.marshaller = marshaller;
        this.pipeline = pipeline;
    }

    /** Takes {@code [name, parents, methods, state, argument...]}. */
    void construct(ServedCall served) throws ReflectiveOperationException {
        List<?> given = Expect.list(served.arguments(), 4);
        Subclass subclass = subclass(Expect.strings(given.subList(0, 3)));
        Import state = Expect.as(Import.class, given.get(3));
        Callee callee = new Callee(pipeline, state, marshaller.types.options.callTimeout());
        Extension extension = subclass.extension;

        Overloads.Choice choice =
                Invocation.choose(served, extension.parents.constructors(), given.subList(4, given.size()));
        @Nullable Object[] values = unbox(served, extension, choice);
        Object instance = extension.construct(choice.operation(), values, state, (self, index, arguments) -> {
            RemoteMethod method = subclass.overrides.get(index);
            @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 2);
            all[arguments.length] = self;
            all[arguments.length + 1] = extension.overridden.get(index).name();
            return extension.overridden.get(index).returnsFuture()
                    ? callee.start(method, all)
                    : callee.call(method, all);
        });
        served.reply(boxer -> boxer.box(instance, JavaType.OBJECT));
    }

    /** Takes {@code [method or field operation, argument...]}. Only the peer whose subclass it is may ask. */
    void callInherited(ServedCall served, Object instance) throws ReflectiveOperationException {
        Extension extension = Extension.of(instance);
        if (extension == null || marshaller.stateOf(instance) == null) {
            throw new RefusedException("its class is not one of the caller's own subclasses");
        }
        List<?> given = Expect.list(served.arguments(), 1);
        String name = Expect.string(given.get(0));
        List<?> nodes = given.subList(1, given.size());
        if (name.equals(Operations.GET) || name.equals(Operations.SET)) {
            useField(served, extension, instance, name.equals(Operations.SET), nodes);
            return;
        }
        List<Operation> candidates = extension.parents.operations().stream()
                .filter(operation -> operation.name().equals(name))
                .toList();
        if (candidates.isEmpty()) {
            throw new RefusedException("it inherits no method " + PeerText.printable(name));
        }
        Overloads.Choice choice = Invocation.choose(served, candidates, nodes);
        Object result = extension.callInherited(instance, choice.operation(), unbox(served, instance, choice));
        served.reply(boxer -> Invocation.boxResult(boxer, choice.operation(), result));
    }

    private void useField(ServedCall served, Extension extension, Object instance, boolean writes, List<?> nodes)
            throws ReflectiveOperationException {
        String name = Expect.string(Expect.list(nodes, writes ? 2 : 1).get(0));
        View.PublicField field = extension.parents.fields().get(name);
        if (field == null) {
            throw new RefusedException("it inherits no field " + PeerText.printable(name));
        }
        if (!writes) {
            Object value = extension.get(instance, field.field());
            served.reply(boxer -> boxer.box(value, field.type()));
        } else if (Modifier.isFinal(field.field().getModifiers())) {
            throw new RefusedException("the field " + name + " is final");
        } else {
            Object value = Unboxer.ofValues(marshaller, /* byName= */ true).unbox(nodes.get(1), field.type());
            extension.set(instance, field.field(), value);
            served.reply(boxer -> null);
        }
    }

    private @Nullable Object[] unbox(ServedCall served, Object target, Overloads.Choice choice) {
        Unboxer unboxer = Unboxer.ofArguments(marshaller, served.slots, /* byName= */ true);
        @Nullable
        Object[] values = Invocation.arguments(served, target, choice.operation(), choice.arguments(), unboxer);
        served.hasRun = true;
        return values;
    }

    private Subclass subclass(List<String> description) throws ReflectiveOperationException {
        Subclass known = subclasses.get(description);
        if (known == null) {
            List<Class<?>> parents = WORDS.splitAsStream(description.get(1))
                    .<Class<?>>map(this::parent)
                    .toList();
            Set<String> implemented = WORDS.splitAsStream(description.get(2)).collect(Collectors.toSet());
            Extension extension = new Extension(
                    description.get(0),
                    parents,
                    method -> implemented.contains(
                            method.name() + "/" + method.parameters().size()));
            known = new Subclass(
                    extension,
                    extension.overridden.stream()
                            .map(ExtensionOperations::override)
                            .toList());
            subclasses.put(description, known);
        }
        return known;
    }

    private Class<?> parent(String name) {
        Class<?> type = ClassOperations.require(marshaller.types.known, name);
        if (!type.isInterface() && type != Object.class && marshaller.types.kindOf(type) != Kind.REFERENCE) {
            throw new RefusedException(name + " cannot be extended, since its instances cross as copies");
        }
        return type;
    }

    /** The instance and the method's name follow the arguments, so that messages number those rightly. */
    private static RemoteMethod override(Operation operation) {
        ArgumentWriter own = ArgumentWriter.of(operation);
        int count = operation.parameters().size();
        ArgumentWriter writer = (boxer, arguments, i) ->
                i < count ? own.write(boxer, arguments, i) : boxer.box(arguments[i], JavaType.OBJECT);
        return RemoteMethod.of(operation, Operations.CALL, RemoteMethod.Effect.MAY_CHANGE, writer);
    }
}
