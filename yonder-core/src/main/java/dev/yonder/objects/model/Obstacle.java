package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.immutable.ValueClass;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Why no object of the peer's could arrive here as a method's result, whatever the method returns. The call is then
 * refused before it runs.
 *
 * @param type the class in the signature that cannot arrive
 */
public record Obstacle(Class<?> type, String reason) {
    /** Returns null unless the signature alone rules out every result but null. */
    public static @Nullable Obstacle to(JavaType result, LocalTypes types) {
        Class<?> type = result.raw();
        if (type.isArray()) {
            return to(result.component(), types);
        } else if (type == Optional.class) {
            return to(result.argumentOf(Optional.class, 0), types);
        } else if (type == CompletableFuture.class || type == CompletionStage.class) {
            return to(result.outcome(), types);
        } else if (type.isPrimitive()
                || type.isInterface()
                || type == Object.class
                || type == Void.class
                || result.isLoose()) {
            return null;
        }
        Kind kind = types.kindOf(type);
        if (kind != Kind.FORBIDDEN && (kind != Kind.REFERENCE || mayBeCopied(type, types))) {
            return null;
        }
        try {
            if (kind == Kind.FORBIDDEN) {
                throw Gate.refusalOf(type);
            }
            SubclassProxy.of(type);
            return null;
        } catch (RefusedException e) {
            return new Obstacle(type, String.valueOf(e.getMessage()));
        }
    }

    /** Whether an instance of it, or of some subclass, could arrive as something other than a proxy of it. */
    private static boolean mayBeCopied(Class<?> type, LocalTypes types) {
        if (StateForms.isMirrored(type) || type.isSealed() || ValueClass.of(type) != null) {
            return true;
        } else if (Modifier.isFinal(type.getModifiers())) {
            return false;
        }
        ObjectOptions options = types.options;
        return (Classes.isJdk(type) ? Modifier.isAbstract(type.getModifiers()) : ValueClass.hasOnlyFinalFields(type))
                || options.byValue().isOpenEnded()
                || options.adapters().stream().anyMatch(adapter -> type.isAssignableFrom(adapter.type()))
                || types.known.subtypesOf(type).stream().anyMatch(options::isByValue);
    }
}
