package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.dispatch.DurationEstimate;
import dev.yonder.dispatch.Job;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a peer can ask for. Each finds its target in the connection's own table and its member in that
 * export's view, so there is no other way in. Runs on the reader.
 */
final class Requests {
    static final String ROOT = "root";
    static final String INSPECT = "@inspect";
    static final String MEMBERS = "@members";
    static final String GET = "@get";
    static final String SET = "@set";
    static final String SNAPSHOT = "@snapshot";
    static final String BATCH = "@batch";
    static final String CHAIN = "@chain";
    static final String AWAIT = "@await";
    static final String COMPLETE = "@complete";
    static final String FAIL = "@fail";
    static final String OBTRUDE = "@obtrude";
    static final String OBTRUDE_FAILURE = "@obtrude_failure";
    static final String EACH = "@each";
    static final String ITERATE = "@iterate";
    static final String TAKE = "@take";
    static final String REWIND = "@rewind";
    static final String REMOVE = "@remove";
    static final String CHARACTERISTICS = "@characteristics";

    private static final DurationEstimate OWN_OPERATIONS = new DurationEstimate();
    private static final DurationEstimate BATCHES = new DurationEstimate();

    private Requests() {}

    /** @throws RefusedException if the target or the member is out of reach */
    static Job jobFor(Session session, IncomingCall call) {
        Object resource = call.request().resource();
        Object method = call.request().method();
        if (resource.equals("") && method.equals(ROOT)) {
            boolean guarded = session.root.needsGuard();
            return new ServedCall(
                    session,
                    call,
                    ROOT,
                    guarded ? new DurationEstimate() : OWN_OPERATIONS,
                    false,
                    !guarded,
                    served -> served.reply(session.root::send));
        }
        Export export = resource instanceof Long id ? session.exports.find(id) : null;
        if (export == null) {
            throw new RefusedException(
                    "object " + PeerText.printable(resource) + " was released, or was never sent on this connection");
        }
        Object target = export.agent;
        View view = export.exposure.view();
        boolean threadSafe = export.isThreadSafe;
        if (method instanceof Long index
                && index >= 0
                && index < view.operations().size()) {
            Operation operation = view.operations().get(index.intValue());
            return new ServedCall(
                    session,
                    call,
                    operation.label(),
                    operation.pace(),
                    operation.returnsFuture(),
                    threadSafe,
                    served -> Invocation.run(served, target, operation, served.arguments(), false));
        }
        String name = method.toString();
        if (name.equals(BATCH)) {
            return new ServedCall(
                    session, call, name, BATCHES, false, threadSafe, served -> Batches.runOneWay(served, export));
        } else if (name.equals(CHAIN)) {
            // Whatever its first object is, a chain may reach any other.
            return new ServedCall(session, call, name, BATCHES, false, false, Batches::runChain);
        } else if (name.startsWith("@")) {
            return new ServedCall(session, call, name, OWN_OPERATIONS, false, threadSafe, ownOperation(export, name));
        }
        List<Operation> candidates = view.named(name);
        if (candidates.isEmpty()) {
            throw new RefusedException(view.name() + " has no method " + PeerText.printable(name));
        }
        Operation first = candidates.get(0);
        return new ServedCall(session, call, first.label(), first.pace(), first.returnsFuture(), threadSafe, served -> {
            Overloads.Choice choice = new Overloads(session)
                    .choose(candidates, served.arguments(), call.request().kwargs());
            Invocation.run(served, target, choice.operation(), choice.arguments(), true);
        });
    }

    /** The objects of {@code java.util.concurrent} are made to be shared, and some of them to be blocked on. */
    static boolean isThreadSafe(Object target) {
        if (target instanceof Cursor cursor) {
            return isThreadSafe(cursor.source());
        }
        return target instanceof Futures.Promise || Traits.isConcurrent(target.getClass());
    }

    private static ServedCall.Body ownOperation(Export export, String name) {
        return switch (name) {
            case INSPECT -> served -> served.reply(boxer -> export.exposure.describe());
            case MEMBERS -> served -> served.reply(boxer -> memberNames(export.exposure.view()));
            case GET -> served -> readField(served, export);
            case SET -> served -> writeField(served, export);
            case SNAPSHOT -> served -> served.reply(boxer -> snapshot(boxer, export));
            case AWAIT -> served -> served.replyWhenDone(Futures.promiseOf(export), false);
            case COMPLETE, FAIL, OBTRUDE, OBTRUDE_FAILURE -> served -> Futures.complete(served, export, name);
            case ITERATE, TAKE, EACH, REWIND, REMOVE, CHARACTERISTICS ->
                served -> Traversal.serve(served, export, name);
            default ->
                throw new RefusedException("the operation " + PeerText.printable(name) + " is unknown to the peer");
        };
    }

    private static List<String> memberNames(View view) {
        List<String> names = new ArrayList<>(view.fields().keySet());
        view.operations().forEach(operation -> names.add(operation.name()));
        return names.stream().distinct().sorted().toList();
    }

    private static void readField(ServedCall served, Export export) throws ReflectiveOperationException {
        View.PublicField field =
                field(export, Expect.list(served.arguments(), 1).get(0));
        Object value = Access.get(field.field(), export.agent);
        served.reply(boxer -> boxer.box(value, field.type()));
    }

    private static void writeField(ServedCall served, Export export) throws ReflectiveOperationException {
        List<?> arguments = Expect.list(served.arguments(), 2);
        View.PublicField field = field(export, arguments.get(0));
        if (Modifier.isFinal(field.field().getModifiers())) {
            throw new RefusedException("the field is final");
        }
        Unboxer unboxer = new Unboxer(served.session, served.slots);
        unboxer.byName = true;
        Access.set(field.field(), export.agent, unboxer.unbox(arguments.get(1), field.type()));
        served.reply(boxer -> null);
    }

    private static View.PublicField field(Export export, @Nullable Object name) {
        View view = export.exposure.view();
        View.PublicField field = view.fields().get(Expect.string(name));
        if (field == null) {
            throw new RefusedException(view.name() + " has no public field " + PeerText.printable(name));
        }
        // If its module is closed, the access itself says so.
        Access.open(field.field());
        Access.requireUsable(field.field());
        return field;
    }

    private static @Nullable Object snapshot(Boxer boxer, Export export) {
        List<JavaType> types = export.exposure.view().allTypes();
        if (types.isEmpty()) {
            throw new RefusedException("it is an opaque handle, which shows nothing");
        }
        return boxer.copy(export.agent, types.get(0), Copying.SNAPSHOT);
    }
}
