package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.dispatch.DurationEstimate;
import dev.yonder.dispatch.Job;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a peer can ask for. Each finds its target in the connection's own table and its member in that
 * export's view, so there is no other way in. Runs on the reader.
 */
public final class RequestRouter {
    private static final DurationEstimate OWN_OPERATIONS = new DurationEstimate();
    private static final DurationEstimate BATCHES = new DurationEstimate();

    private final ServingContext context;
    private final RootObject root;
    private final TaskOperation tasks;
    private final ClassOperations classes;
    private final ExtensionOperations extensions;

    public RequestRouter(ServingContext context, RootObject root, CallPipeline pipeline) {
        this.context = context;
        this.root = root;
        this.tasks = new TaskOperation(context);
        this.classes = new ClassOperations(context);
        this.extensions = new ExtensionOperations(context.marshaller(), pipeline);
    }

    /** Finds what a request asks for, or throws a {@link RefusedException} if that is out of reach. */
    public Job jobFor(IncomingCall call) {
        Object resource = call.request().resource();
        Object method = call.request().method();
        if (resource.equals("") && method.equals(Operations.ROOT)) {
            boolean guarded = root.needsGuard();
            return new ServedCall(
                    context,
                    call,
                    Operations.ROOT,
                    guarded ? new DurationEstimate() : OWN_OPERATIONS,
                    false,
                    !guarded,
                    served -> served.reply(root::send));
        }
        if (resource.equals("") && method.equals(Operations.TASK)) {
            return tasks.jobFor(call);
        }
        if (resource.equals("") && method.equals(Operations.UPDATE)) {
            return MirrorOperations.update(context, call);
        }
        if (resource.equals("")) {
            return classJob(call, method.toString());
        }
        Export export = resource instanceof Long id ? context.exports().find(id) : null;
        if (export == null) {
            throw new RefusedException(
                    "object " + PeerText.printable(resource) + " was released, or was never sent on this connection");
        }
        export.calls++;
        Object target = export.target;
        View view = export.exposure.view();
        boolean threadSafe = export.isThreadSafe;
        if (method instanceof Long index
                && index >= 0
                && index < view.operations().size()) {
            Operation operation = view.operations().get(index.intValue());
            return new ServedCall(
                    context,
                    call,
                    operation.label(),
                    operation.duration(),
                    operation.returnsFuture(),
                    threadSafe,
                    served -> Invocation.run(served, target, operation, served.arguments(), false));
        }
        String name = method.toString();
        if (name.equals(Operations.BATCH)) {
            return new ServedCall(
                    context, call, name, BATCHES, false, threadSafe, served -> Batches.runOneWay(served, export));
        } else if (name.equals(Operations.CHAIN)) {
            // Whatever its first object is, a chain may reach any other.
            return new ServedCall(context, call, name, BATCHES, false, false, Batches::runChain);
        } else if (name.equals(Operations.MIRROR)) {
            return MirrorOperations.mirror(context, call, export);
        } else if (name.equals(Operations.TABLE)) {
            // So may the steps from a row to its cells.
            return new ServedCall(
                    context, call, name, BATCHES, false, false, served -> TableOperation.serve(served, export));
        } else if (name.startsWith("@")) {
            DurationEstimate duration = name.equals(Operations.INVOKE) ? new DurationEstimate() : OWN_OPERATIONS;
            return new ServedCall(context, call, name, duration, false, threadSafe, ownOperation(export, name));
        }
        List<Operation> candidates = context.overloads(view, name);
        Operation first = candidates.get(0);
        return new ServedCall(
                context,
                call,
                first.label(),
                first.duration(),
                first.returnsFuture(),
                threadSafe,
                served -> Invocation.runByName(served, target, candidates, served.arguments()));
    }

    private Job classJob(IncomingCall call, String name) {
        ServedCall.Body body = switch (name) {
            case Operations.TYPE -> classes::sendClass;
            case Operations.NAMES_CLASSES -> classes::noteNamesClasses;
            case Operations.PACKAGE -> classes::listPackage;
            case Operations.INSTANCES -> classes::describeInstances;
            case Operations.APPLY -> classes::apply;
            case Operations.EXTEND -> extensions::construct;
            default -> throw unknownOperation(name);
        };
        boolean runsMethod = name.equals(Operations.APPLY) || name.equals(Operations.EXTEND);
        return new ServedCall(context, call, name, new DurationEstimate(), false, !runsMethod, classes.ifTrusted(body));
    }

    private ServedCall.Body ownOperation(Export export, String name) {
        return switch (name) {
            case Operations.INSPECT -> served -> served.reply(boxer -> export.exposure.describe());
            case Operations.MEMBERS -> served -> served.reply(boxer -> memberNames(export.exposure.view()));
            case Operations.GET ->
                served -> Fields.read(served, export.exposure.view(), export.target, served.arguments());
            case Operations.SET ->
                served -> Fields.write(served, export.exposure.view(), export.target, served.arguments());
            case Operations.SUPER -> served -> extensions.callInherited(served, export.target);
            case Operations.REORDER -> served -> Reordering.serve(served, export);
            case Operations.READ -> served -> new MemberOperations(served, export).read();
            case Operations.WRITE -> served -> new MemberOperations(served, export).write();
            case Operations.PATCH -> served -> new MemberOperations(served, export).patch();
            case Operations.INVOKE -> served -> new MemberOperations(served, export).call();
            case Operations.SNAPSHOT -> served -> served.reply(boxer -> snapshot(boxer, export));
            case Operations.AWAIT -> served -> served.replyWhenDone(FutureOperations.promiseOf(export), false);
            case Operations.COMPLETE, Operations.FAIL, Operations.OBTRUDE, Operations.OBTRUDE_FAILURE ->
                served -> FutureOperations.complete(served, export, name);
            case Operations.ITERATE,
                    Operations.TAKE,
                    Operations.EACH,
                    Operations.REWIND,
                    Operations.REMOVE,
                    Operations.CHARACTERISTICS -> served -> CursorOperations.serve(served, export, name);
            default -> throw unknownOperation(name);
        };
    }

    private static RefusedException unknownOperation(String name) {
        return new RefusedException("the operation " + PeerText.printable(name) + " is unknown to the peer");
    }

    private static List<String> memberNames(View view) {
        List<String> names = new ArrayList<>(view.fields().keySet());
        view.operations().forEach(operation -> names.add(operation.name()));
        return names.stream().distinct().sorted().toList();
    }

    private static @Nullable Object snapshot(Boxer boxer, Export export) {
        List<JavaType> types = export.exposure.view().allTypes();
        if (types.isEmpty()) {
            throw new RefusedException("it is an opaque handle, which shows nothing");
        }
        return boxer.copy(export.target, types.get(0), Copying.SNAPSHOT);
    }
}
