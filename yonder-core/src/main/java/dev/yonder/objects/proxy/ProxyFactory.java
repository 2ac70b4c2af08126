package dev.yonder.objects.proxy;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteFuture;
import dev.yonder.objects.marshal.References;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.mirror.Mirrors;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the proxies of one peer's objects. */
public final class ProxyFactory implements References {
    private static final long BYTES_PER_METHOD = 512;

    final LocalTypes types;

    /** How long the end of the program waits for one-way calls. */
    final Duration closeGrace;

    private final DescriptionTable descriptions;
    private final Supplier<CallPipeline> pipeline;
    private final BlankTable blanks = new BlankTable();
    private final Mirrors mirrors;
    private final Map<RemoteType, Map<JavaType, Binding>> bindings = new ConcurrentHashMap<>();

    /** The {@code pipeline} unboxes with this factory, and so is made after it. */
    public ProxyFactory(
            LocalTypes types,
            DescriptionTable descriptions,
            Supplier<CallPipeline> pipeline,
            Mirrors mirrors,
            Duration closeGrace) {
        this.mirrors = mirrors;
        this.types = types;
        this.descriptions = descriptions;
        this.pipeline = pipeline;
        this.closeGrace = closeGrace;
    }

    @Override
    public @Nullable Object resolve(Object object) {
        return Placeholder.unwrap(object);
    }

    @Override
    public @Nullable Import importOf(Object object) {
        Stub stub = Stub.of(object);
        return stub == null ? mirrors.originalOf(object) : stub.target;
    }

    @Override
    public @Nullable Object snapshot(Object proxy) {
        return Objects.requireNonNull(Stub.of(proxy)).snapshot();
    }

    @Override
    public Object proxy(Import target, JavaType declared) {
        RemoteType remote = target.type;
        if (declared.raw() == RemoteObject.class) {
            return dynamic(target);
        }
        if (declared.isLoose()) {
            return proxy(
                    target, remote.supertypes.contains(declared.raw().getName()) ? declared.strict() : JavaType.OBJECT);
        }
        Object mirror = mirrors.of(target, declared);
        if (mirror != null) {
            return mirror;
        }
        Map<JavaType, Binding> byType = bindings.computeIfAbsent(remote, first -> new ConcurrentHashMap<>());
        Binding binding = byType.get(declared);
        if (binding == null || (declared.raw() == Object.class && binding.knownVersion != types.known.version())) {
            // The new binding replaces the old one, which is paid for.
            int paid = binding == null ? 0 : binding.view.operations().size();
            binding = bind(remote, declared).withRealTypes(declared, /* isRoot= */ false);
            descriptions.chargeForView(
                    BYTES_PER_METHOD * Math.max(0, binding.view.operations().size() - paid));
            byType.put(declared, binding);
        }
        return proxy(target, binding);
    }

    @Override
    public Object lenientProxy(Import target, JavaType declared) {
        // A peer may name any exception class, whose signatures must not become known this way.
        if (Throwable.class.isAssignableFrom(declared.raw())) {
            throw new RefusedException("the peer sent a reference where the exception " + declared + " is declared");
        }
        for (Class<?> type : declared.classes()) {
            if ((type.isEnum() || type.isRecord()) && types.known.find(type.getName()) != type) {
                throw Unboxer.unknown(type.getName());
            }
        }
        return proxy(target, new Binding(types, target.type, declared.strict(), /* mustRelate= */ false));
    }

    @Override
    public Object follow(Import original, JavaType result, boolean dynamic) {
        return RemoteFuture.following(callee(original), result, dynamic);
    }

    @Override
    public CompletableFuture<?> finished(@Nullable Object value, @Nullable Throwable failure) {
        return RemoteFuture.finished(value, failure);
    }

    /** The proxy of a service. */
    Object rootProxy(Import target, JavaType declared) {
        return proxy(target, bind(target.type, declared).withRealTypes(declared, /* isRoot= */ true));
    }

    /** A proxy that is not of the real class even if the peer is trusted, so that no code of that class runs here. */
    Object declaredProxy(Import target, JavaType declared) {
        return proxy(target, new Binding(types, target.type, declared, /* mustRelate= */ true));
    }

    RemoteObject dynamic(Import target) {
        Object known = target.proxy(DynamicObject.class);
        return (RemoteObject)
                (known != null
                        ? known
                        : target.keep(DynamicObject.class, newStub(target, null).newProxy()));
    }

    private Object proxy(Import target, Binding binding) {
        if (binding.isOpaque()) {
            return dynamic(target);
        }
        Class<?> blankClass = binding.blankClass();
        Object known = blankClass != null ? blanks.find(target, blankClass) : target.proxy(binding.view);
        if (known != null && blankClass != null && !types.options.trustsPeers()) {
            Objects.requireNonNull(Stub.of(known)).join(target, () -> newStub(target, binding));
        } else if (known == null && binding.narrow != null && !types.options.trustsPeers()) {
            // A service that returns itself is the proxy that its client already has.
            known = target.proxy(binding.narrow.view);
        }
        if (known != null) {
            return known;
        }
        try {
            Stub stub = newStub(target, binding);
            return blankClass != null
                    ? blanks.keep(target, binding.newBlank(stub))
                    : target.keep(binding.view, stub.newProxy());
        } catch (RefusedException e) {
            // The real class has a field that cannot be fetched, which the declared types do not need.
            if (binding.narrow != null) {
                hiddenTypes(target, binding.narrow).requireUntested();
                return proxy(target, binding.narrow);
            }
            throw e;
        }
    }

    private Binding bind(RemoteType remote, JavaType declared) {
        try {
            return new Binding(types, remote, declared, /* mustRelate= */ true);
        } catch (RefusedException e) {
            Class<?> type = declared.raw();
            if (!remote.isUntyped || type.isInterface() || !remote.supertypes.isEmpty()) {
                throw e;
            }
            // The usual remedies are changes to a Java class.
            String named = "jvm.type(\"" + type.getTypeName() + "\")";
            String remedy = !types.options.trustsPeers()
                    ? "pass one that a method of the server has returned"
                    : Modifier.isAbstract(type.getModifiers())
                            ? "have its class extend " + named
                            : "make one with " + named;
            throw new RefusedException("a Python " + remote.name + " cannot stand for a " + declared + "; " + remedy);
        }
    }

    HiddenTypes hiddenTypes(Import target, Binding binding) {
        return new HiddenTypes(types, RealTypes.localTypesOf(types, target.type), binding.view.allTypes());
    }

    private Stub newStub(Import target, @Nullable Binding binding) {
        return new Stub(this, callee(target), binding, null);
    }

    private Callee callee(Import target) {
        return new Callee(pipeline.get(), target, types.options.callTimeout());
    }
}
