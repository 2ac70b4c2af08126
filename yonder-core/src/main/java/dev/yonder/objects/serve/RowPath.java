package dev.yonder.objects.serve;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.ComponentNames;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The steps from a row to one of its cells. A step is a property's name, a position, or {@code [method, argument...]}.
 * Each is looked up once for all the rows that show the same members.
 */
final class RowPath {
    /** Reads a step's value from objects of one class and view. */
    private interface Getter {
        @Nullable
        Object get(Object target) throws ReflectiveOperationException;
    }

    private record Link(Class<?> owner, @Nullable View view, JavaType type, Getter getter) {}

    private final ServedCall served;
    private final ShownMembers members;
    private final List<?> steps;
    private final @Nullable Link[] links;

    /** The declared type of the cell that was read last. */
    JavaType type = JavaType.OBJECT;

    RowPath(ServedCall served, ShownMembers members, List<?> steps) {
        this.served = served;
        this.members = members;
        this.steps = Expect.list(steps, 1);
        this.links = new Link[steps.size()];
    }

    /** A null on the way makes the cell null. */
    @Nullable
    Object read(@Nullable Object row, JavaType rowType, @Nullable View rowView) throws ReflectiveOperationException {
        Object value = row;
        type = rowType;
        for (int i = 0; i < links.length; i++) {
            if (value == null) {
                type = JavaType.OBJECT;
                return null;
            }
            View view = i == 0 ? rowView : members.of(value, type);
            Link link = links[i];
            if (link == null || link.owner != value.getClass() || link.view != view) {
                link = link(steps.get(i), value, view);
                links[i] = link;
            }
            value = link.getter.get(value);
            type = link.type;
        }
        return value;
    }

    private Link link(@Nullable Object step, Object target, @Nullable View view) {
        Class<?> owner = target.getClass();
        List<?> call = step instanceof List<?> list ? Expect.list(list, 1) : null;
        Object key = call == null ? step : call.size() == 1 ? call.get(0) : null;
        int part = key instanceof String name && members.isCopiedRecord(target, type) ? partOf(owner, name) : -1;
        if (part >= 0) {
            Layout layout = Layout.of(owner);
            return new Link(owner, view, layout.types(type).get(part), row -> layout.get(row, part));
        } else if (call == null && step instanceof Long index && (owner.isArray() || target instanceof List)) {
            return new Link(owner, view, owner.isArray() ? type.component() : type.element(), row -> item(row, index));
        } else if (call == null && step instanceof String name && target instanceof Map && view == null) {
            return new Link(owner, null, type.value(), row -> ((Map<?, ?>) row).get(name));
        } else if (view == null) {
            throw new RefusedException("a " + type + " crosses as a copy, which has no member "
                    + PeerText.printable(call == null ? step : call.get(0)) + "; read it whole");
        } else if (call != null) {
            return method(owner, view, Expect.string(call.get(0)), call.subList(1, call.size()));
        }
        return target instanceof Map
                ? method(owner, view, "get", List.of(Expect.as(Object.class, step)))
                : property(owner, view, String.valueOf(step));
    }

    private static int partOf(Class<?> record, String name) {
        List<String> names = Layout.of(record).names();
        int part = names.indexOf(name);
        for (int i = 0; part < 0 && i < names.size(); i++) {
            part = ComponentNames.areAlike(names.get(i), name) ? i : -1;
        }
        return part;
    }

    private static @Nullable Object item(Object row, long index) {
        int length = row instanceof List<?> list ? list.size() : Array.getLength(row);
        long position = index < 0 ? index + length : index;
        if (position < 0 || position >= length) {
            throw new RefusedException("a row of " + length + " items has none at " + index);
        }
        return row instanceof List<?> list ? list.get((int) position) : Array.get(row, (int) position);
    }

    private Link property(Class<?> owner, View view, String name) {
        View.PublicField field = view.fields().get(name);
        if (field != null) {
            Access.open(field.field());
            Access.requireUsable(field.field());
            return new Link(owner, view, field.type(), row -> Access.get(field.field(), row));
        }
        for (String prefix : List.of("get", "is", "")) {
            for (Operation operation : view.operations()) {
                if (operation.parameters().isEmpty()
                        && operation.result().raw() != void.class
                        && ComponentNames.areAlike(operation.name(), prefix + name)) {
                    return method(owner, view, operation.name(), List.of());
                }
            }
        }
        throw served.context.noSuchMember(view, "getter or public field", name);
    }

    private Link method(Class<?> owner, View view, String name, List<?> nodes) {
        List<Operation> candidates = view.named(name);
        if (candidates.isEmpty()) {
            throw served.context.noSuchMember(view, "method", name);
        }
        Overloads.Choice choice = new Overloads(served.context.marshaller()).choose(candidates, nodes, Map.of());
        Operation operation = choice.operation();
        members.requirePlainResult(operation);
        return new Link(owner, view, operation.result(), getter(operation, choice.arguments()));
    }

    /** Arguments that cannot change, and that mean the same for every target, are converted only once. */
    private Getter getter(Operation operation, List<?> nodes) {
        boolean isFixed = operation.parameters().stream()
                .map(JavaType::raw)
                .allMatch(raw -> raw.isPrimitive() || raw == Class.class || raw == String.class);
        if (!isFixed
                || served.context.interception().isOn()
                || operation.isInterruptible()
                || !(operation.invocable() instanceof Method method)
                || method.getParameterCount() != nodes.size()) {
            return row -> Batches.step(served, Call.Kind.CHAIN, row, operation, nodes);
        }
        Unboxer unboxer = Unboxer.ofValues(served.context.marshaller(), /* byName= */ true);
        @Nullable Object[] arguments = new Object[nodes.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = unboxer.unbox(nodes.get(i), operation.parameters().get(i));
        }
        return row -> Access.invoke(method, row, arguments);
    }
}
