package dev.yonder.objects.marshal;

import dev.yonder.link.DeferredBackend;
import dev.yonder.objects.extension.Extension;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.objects.model.Exposure;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.refs.ImportTable;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.wire.Dialect;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What boxing and unboxing need of one connection. It starts a {@link Boxer} or an {@link Unboxer} for each message. */
public final class Marshaller {
    public final LocalTypes types;

    final DescriptionTable descriptions;
    final ExportTable exports;
    final ImportTable imports;
    final References references;
    final BoxingRules rules;

    /** The most objects that one received message may make. */
    final long maxElements;

    /** What the peer held objects as when it put them where {@code Object} is declared. */
    final WeakIdentityMap<Exposure> heldAs = new WeakIdentityMap<>();

    /** The originals of the exceptions that the peer's callbacks threw, which usually travel straight back. */
    final WeakIdentityMap<ExceptionOrigin> origins = new WeakIdentityMap<>();

    private final Supplier<NegotiatedSettings> settings;
    private volatile boolean peerNamesClasses;

    /** The exception that a copy was made of, and how many suppressed ones the copy arrived with. */
    record ExceptionOrigin(Import original, int suppressed) {}

    public Marshaller(
            LocalTypes types,
            DescriptionTable descriptions,
            ExportTable exports,
            ImportTable imports,
            References references,
            BoxingRules rules,
            Supplier<NegotiatedSettings> settings,
            long maxElements) {
        this.types = types;
        this.descriptions = descriptions;
        this.exports = exports;
        this.imports = imports;
        this.references = references;
        this.rules = rules;
        this.settings = settings;
        this.maxElements = maxElements;
    }

    /** Whether the peer lacks Java's types, as Python does. */
    public boolean isPeerUntyped() {
        return settings.get().isUntyped();
    }

    /** Whether the peer has no classes of its own, and so calls the methods of this end's values here. */
    public boolean runsMethodsOfValues() {
        return isPeerUntyped() && types.options.trustsPeers();
    }

    /** Whether the peer lacks Java's types but has said that its program names them, and so expects Java's meanings. */
    public boolean peerNamesClasses() {
        return peerNamesClasses;
    }

    public void notePeerNamesClasses() {
        peerNamesClasses = isPeerUntyped();
    }

    /** The peer's half of an instance of one of its own subclasses; null for any other object. */
    public @Nullable Import stateOf(Object object) {
        return Extension.ownerOf(object) instanceof Import state && state.table == imports ? state : null;
    }

    /** Whether the peer could send one of this end's own instances of {@code type} home, or an array could become one. */
    public boolean mayArriveWithoutProxy(Class<?> type) {
        return dialect().backend() instanceof DeferredBackend || exports.hasInstanceOf(type);
    }

    /** How to write to the peer. */
    public Dialect dialect() {
        return settings.get().dialect();
    }

    /** Lets go of what the garbage collector has found unused. */
    public void dropCollected() {
        heldAs.dropCollected();
        origins.dropCollected();
    }
}
