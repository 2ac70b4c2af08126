package dev.yonder.objects.model;

import dev.yonder.api.Crossing;
import dev.yonder.api.Crossing.Way;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.immutable.ValueClass;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.subclass.SubclassProxy;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Signatures;
import dev.yonder.objects.values.JdkValues;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Says how each type of an API would cross, from signatures alone. No class is initialized. */
public final class ApiSurvey {
    private final LocalTypes types;
    private final Map<Class<?>, Verdict> verdicts = new HashMap<>();

    private record Verdict(Way way, String note) {}

    public ApiSurvey(LocalTypes types) {
        this.types = types;
    }

    /** Reports on {@code api} and on every type that can be reached from it, outside the JDK's own signatures. */
    public List<Crossing> of(List<Class<?>> api) {
        Map<Class<?>, String> users = new LinkedHashMap<>();
        api.forEach(type -> users.put(type, ""));
        List<Class<?>> found = new ArrayList<>(users.keySet());
        for (int i = 0; i < found.size(); i++) {
            Class<?> owner = found.get(i);
            if (!Classes.isJdk(owner) || api.contains(owner)) {
                Signatures.classesIn(owner, types.options.trustsPeers()).forEach((type, member) -> {
                    if (users.putIfAbsent(type, member) == null) {
                        found.add(type);
                    }
                });
            }
        }
        return found.stream()
                .map(type -> crossing(type, Objects.requireNonNull(users.get(type))))
                .toList();
    }

    private Crossing crossing(Class<?> type, String usedBy) {
        Verdict verdict = verdictOn(type);
        return new Crossing(type, verdict.way, verdict.note, usedBy);
    }

    private Verdict verdictOn(Class<?> type) {
        Verdict verdict = verdicts.get(type);
        if (verdict == null) {
            // A copy may hold one of its own kind.
            verdicts.put(type, new Verdict(Way.COPY, ""));
            try {
                verdict = judge(type);
            } catch (RefusedException e) {
                verdict = new Verdict(Way.REFUSED, String.valueOf(e.getMessage()));
            }
            verdicts.put(type, verdict);
        }
        return verdict;
    }

    private Verdict judge(Class<?> type) {
        Kind kind = types.kindOf(type);
        return switch (kind) {
            case FORBIDDEN -> throw Gate.refusalOf(type);
            case REFERENCE -> ofReference(type);
            case RECORD -> ofCopy(Layout.of(type), "a record");
            case BY_VALUE ->
                type.isInterface() ? new Verdict(Way.COPY, "by value") : ofCopy(Layout.of(type), "by value");
            case ADAPTED -> new Verdict(Way.COPY, "through its adapter");
            case BUFFER -> new Verdict(Way.COPY, "an argument is written back");
            case FUTURE ->
                type.isAssignableFrom(CompletableFuture.class)
                        ? new Verdict(Way.PROXY, "it completes when the original does")
                        : new Verdict(Way.REFUSED, "A future arrives as a CompletableFuture. Declare it as one.");
            default -> new Verdict(Way.COPY, "");
        };
    }

    private Verdict ofReference(Class<?> type) {
        if (StateForms.isMirrored(type)) {
            return new Verdict(Way.MIRROR, "");
        } else if (JdkValues.named(type.getName()) != null
                || List.of(Enum.class, Record.class, Void.class).contains(type)) {
            return new Verdict(Way.COPY, "");
        } else if (type.isSealed() && Modifier.isAbstract(type.getModifiers())) {
            return new Verdict(Way.PROXY, "or a copy, as each of its subtypes is");
        }
        ValueClass shape = ValueClass.of(type);
        boolean isCopied =
                shape != null && shape.canBeCopied() && (types.options.trustsPeers() || shape.isTransparent());
        Verdict copy = shape != null && isCopied ? ofCopy(shape.layout(), "its fields are final") : null;
        if (copy != null && copy.way == Way.COPY) {
            return copy;
        }
        try {
            SubclassProxy.without(type);
            return new Verdict(Way.PROXY, "");
        } catch (RefusedException withoutAgent) {
            if (!SubclassProxy.isWeavable(type)) {
                throw withoutAgent;
            }
            return new Verdict(Way.AGENT, String.valueOf(withoutAgent.getMessage()));
        }
    }

    /** A copy gets no further than the least of its parts. */
    private Verdict ofCopy(Layout layout, String reason) {
        Verdict verdict = new Verdict(Way.COPY, reason);
        List<JavaType> parts = layout.types(JavaType.of((Type) layout.type()));
        boolean isDeep = types.kindOf(layout.type()) == Kind.BY_VALUE;
        for (int i = 0; i < parts.size(); i++) {
            for (Class<?> type : parts.get(i).classes()) {
                Verdict part = type.isPrimitive() || (isDeep && !Classes.isJdk(type)) ? verdict : verdictOn(type);
                if (part.way.compareTo(Way.PROXY) > 0 && part.way.compareTo(verdict.way) > 0) {
                    verdict = new Verdict(
                            part.way, "for its field " + layout.names().get(i) + ": " + part.note);
                }
            }
        }
        return verdict;
    }
}
