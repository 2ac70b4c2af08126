package dev.yonder.objects.serve;

import static java.util.Objects.requireNonNull;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.PlainGetters;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves the members that a class's own code uses on a proxy, as {@code equals} does with {@code other.amount}. A request
 * names the class that declares the member. Only a trusted peer reaches more this way than its view shows.
 */
final class MemberOperations {
    /** Lombok makes this half of {@code equals} protected. It tells no more than the public half does. */
    private static final String CAN_EQUAL = "canEqual(java.lang.Object)";

    private final ServedCall served;
    private final Object target;
    private final View view;
    private final boolean isTrusted;
    private final String ownerName;
    private final String name;

    MemberOperations(ServedCall served, Export export) {
        this.served = served;
        this.target = export.target;
        this.view = export.exposure.view();
        this.isTrusted = served.context.marshaller().types.options.trustsPeers();
        if (served.arguments().size() < 2) {
            throw new RefusedException("it must name a class and a member");
        }
        this.ownerName = Expect.string(served.arguments().get(0));
        this.name = Expect.string(served.arguments().get(1));
    }

    void read() throws ReflectiveOperationException {
        Field field = field();
        JavaType type = isTrusted || isShown(field) ? view.typeOf(field) : typeOfGetter(field);
        Object value = Access.get(open(field), target);
        Long stamp = value != null && value.getClass().isArray() ? stampOf(value) : null;
        served.reply(boxer -> Arrays.asList(boxer.box(value, type), stamp));
    }

    void write() throws ReflectiveOperationException {
        Field field = field();
        if (!isTrusted && (!isShown(field) || Modifier.isFinal(field.getModifiers()))) {
            throw outOfReach();
        }
        Object value = Unboxer.ofValues(served.context.marshaller(), /* byName= */ false)
                .unbox(Expect.list(served.arguments(), 3).get(2), view.typeOf(field));
        Access.set(open(field), target, value);
        served.reply(boxer -> null);
    }

    /** Changes some elements of the array in a field, or of one inside that. */
    void patch() throws ReflectiveOperationException {
        if (!isTrusted) {
            throw new RefusedException("an array that was read from " + PeerText.printable(name)
                    + " has been written to, which changes the original only if its owner has trustPeers()");
        }
        List<?> arguments = Expect.list(served.arguments(), 6);
        Unboxer unboxer = Unboxer.ofValues(served.context.marshaller(), /* byName= */ false);
        Object array = Access.get(open(field()), target);
        if (array == null || !stampOf(array).equals(unboxer.unbox(arguments.get(2), JavaType.of(long.class)))) {
            throw new RefusedException("an array that was read from " + name + " has been written to, but the field"
                    + " holds another one by now; read the field again after a call that replaces its array");
        }
        for (int index : (int[]) requireNonNull(unboxer.unbox(arguments.get(3), JavaType.of(int[].class)))) {
            array = requireNonNull(Array.get(array, index));
        }
        byte[] mask = (byte[]) requireNonNull(unboxer.unbox(arguments.get(4), JavaType.of(byte[].class)));
        Object elements = requireNonNull(unboxer.unbox(arguments.get(5), JavaType.of(array.getClass())));
        BitSet changed = BitSet.valueOf(mask);
        for (int from = changed.nextSetBit(0), to; from >= 0; from = changed.nextSetBit(to)) {
            to = changed.nextClearBit(from);
            System.arraycopy(elements, from, array, from, to - from);
        }
        served.reply(boxer -> null);
    }

    void call() throws ReflectiveOperationException {
        for (Method method :
                isTrusted || name.equals(CAN_EQUAL) ? Members.declaredMethods(owner()) : List.<Method>of()) {
            if (!Modifier.isStatic(method.getModifiers())
                    && Operation.signature(method).equals(name)
                    && (isTrusted || method.getReturnType() == boolean.class)) {
                List<?> arguments = served.arguments();
                Invocation.run(served, target, view.unlisted(method), arguments.subList(2, arguments.size()), false);
                return;
            }
        }
        throw outOfReach();
    }

    private static Long stampOf(Object array) {
        return (long) System.identityHashCode(array);
    }

    private Class<?> owner() {
        for (Class<?> type : Classes.supertypes(target.getClass())) {
            if (type.getName().equals(ownerName) && view.typeThatIs(type) != null) {
                return type;
            }
        }
        throw outOfReach();
    }

    private Field field() {
        for (Field field : Members.declaredFields(owner())) {
            if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
                return field;
            }
        }
        throw outOfReach();
    }

    private boolean isShown(Field field) {
        View.@Nullable PublicField shown = view.fields().get(name);
        return shown != null && shown.field().equals(field);
    }

    /** A field is no secret if the peer may call a method that simply returns it. */
    private JavaType typeOfGetter(Field field) throws NoSuchMethodException {
        for (Operation operation : view.operations()) {
            if (operation.parameters().isEmpty()
                    && !operation.isResultByValue()
                    && !operation.returnsReadOnlyWindow()
                    && PlainGetters.returns(Members.method(target.getClass(), operation.name()), field)) {
                return operation.result();
            }
        }
        throw outOfReach();
    }

    private Field open(Field field) {
        if (!SubclassProxy.hasField(target, field)) {
            throw new RefusedException("the peer has only a proxy of this " + view.name() + ", whose fields are empty;"
                    + " start its JVM with Yonder's agent too");
        }
        if (!Access.open(field)) {
            throw new RefusedException("the package " + Members.owner(field).getPackageName()
                    + " is closed to Yonder; open it to dev.yonder in the owner's process");
        }
        Access.requireUsable(field);
        return field;
    }

    /** The words are the same whether or not the real class has the member, so that they give nothing away. */
    private RefusedException outOfReach() {
        String member = PeerText.printable(ownerName + "." + name);
        return new RefusedException(
                isTrusted
                        ? "the peer's " + view.name() + " has no " + member + "; give both the same build of that class"
                        : member + " is not among the public members of " + view.name()
                                + "; its owner needs trustPeers()"
                                + " to show what is not public, or allow(...) to show a subclass");
    }
}
