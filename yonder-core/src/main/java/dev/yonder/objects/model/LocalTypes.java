package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.ProgramCode;
import dev.yonder.objects.types.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one endpoint knows of its own classes: how each crosses, what it shows, and which a peer may have built. */
public final class LocalTypes {
    public final ObjectOptions options;
    public final KnownTypes known;
    public final Views views;
    public final Exposures exposures;
    public final ProgramCode program;

    private final boolean isServer;
    private final Set<List<Class<?>>> proxyClasses = ConcurrentHashMap.newKeySet();
    private final Map<Class<?>, Kind> kinds = new ConcurrentHashMap<>();

    public LocalTypes(ObjectOptions options, @Nullable ClassLoader loader, boolean isServer) {
        this.options = options;
        this.isServer = isServer;
        ByValueClasses byValue = options.byValue();
        List<Class<?>> named = new ArrayList<>(options.allowed());
        named.addAll(byValue.listed());
        options.adapters().forEach(adapter -> named.add(adapter.form()));
        this.known = new KnownTypes(
                named,
                options.allowedPackages(),
                byValue.isOpenEnded() ? byValue::matches : null,
                options.trustsPeers(),
                loader);
        this.program = new ProgramCode(options.entryClasses(), known);
        this.views = new Views(known, options.allowed());
        this.exposures = new Exposures(
                views, known, options.trustsPeers(), options.dispatch().hasPartners());
    }

    public Kind kindOf(Class<?> type) {
        Kind kind = kinds.get(type);
        if (kind == null) {
            kind = Kind.of(type, options);
            kinds.put(type, kind);
        }
        return kind;
    }

    /**
     * Whether a peer's object must not pose as a {@code type}. A server may rely on what the constructors of a final or
     * sealed class check, and a client's object could answer anything.
     */
    public boolean forbidsProxyOf(Class<?> type) {
        return isServer
                && !options.trustsPeers()
                && !type.isInterface()
                && !Classes.isExtensible(type)
                && !options.allowed().contains(type);
    }

    /** Counts a mix of types that a peer has chosen. Its proxy class outlives the connection, since the JDK keeps it. */
    public void countProxyClass(List<Class<?>> types) {
        if (!proxyClasses.contains(types) && proxyClasses.size() >= options.maxProxyClasses()) {
            throw new RefusedException("peers have already sent objects with maxProxyClasses ("
                    + options.maxProxyClasses() + ") different mixes of types; raise it on the receiver");
        }
        proxyClasses.add(List.copyOf(types));
    }
}
