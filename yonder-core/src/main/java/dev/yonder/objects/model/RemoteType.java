package dev.yonder.objects.model;

import dev.yonder.api.Member;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A peer's description of the objects that it sends under one type. */
public final class RemoteType {
    public static final int MISSING = -1;
    private static final int MOST_TYPES = 128;
    private static final List<?> ANY_ARITY = Arrays.asList(null, null);

    public final String name;
    public final List<String> shown;
    public final Set<String> supertypes;

    /** The names of the object's real class and its supertypes, shown or not, up to a number that no class reaches. */
    public final List<String> realTypes;

    public final Traits traits;

    /** Whether its methods have names but no Java signatures, as a Python object's do. */
    public final boolean isUntyped;

    public final List<DescribedMethod> methods = new ArrayList<>();
    public final List<Member> members = new ArrayList<>();

    private final Map<String, Integer> bySignature = new HashMap<>();

    /** The method that stands for the only abstract one of any interface. */
    private final @Nullable Object functional;

    /** {@code arity} is an untyped method's fewest and most arguments; there may be no most. */
    public record DescribedMethod(String name, List<String> parameters, List<?> arity) {
        boolean takes(int count) {
            return !(arity.get(0) instanceof Long fewest && count < fewest)
                    && !(arity.get(1) instanceof Long most && count > most);
        }
    }

    RemoteType(Map<String, @Nullable Object> description) {
        this.name = PeerText.printable(Expect.string(description.get("name")));
        this.shown = Expect.strings(description.get("types"));
        this.supertypes = new LinkedHashSet<>(Expect.strings(description.get("supertypes")));
        this.traits = Traits.read(description);
        Set<String> real = new LinkedHashSet<>(traits.classes());
        real.addAll(supertypes);
        this.realTypes = new ArrayList<>(real).subList(0, Math.min(real.size(), MOST_TYPES));
        this.isUntyped = Boolean.TRUE.equals(description.get(Messages.UNTYPED));
        this.functional = description.get("functional");
        for (Object entry : Expect.list(description.get("methods"))) {
            Map<String, @Nullable Object> method = Expect.object(entry);
            Member member = member(
                    method, Boolean.TRUE.equals(method.get("async")) ? Member.Kind.ASYNC_METHOD : Member.Kind.METHOD);
            Expect.strings(method.get("signatures")).forEach(text -> bySignature.putIfAbsent(text, methods.size()));
            List<?> arity = method.get("arity") == null ? ANY_ARITY : Expect.list(method.get("arity"), 2);
            methods.add(new DescribedMethod(member.name(), Expect.strings(method.get("parameters")), arity));
            members.add(member);
        }
        for (Object entry : Expect.list(description.get("fields"))) {
            members.add(member(Expect.object(entry), Member.Kind.FIELD));
        }
    }

    /** Whether the object's real class is this one, and not a subclass of it. */
    public boolean isExactly(Class<?> type) {
        return type.getName().equals(traits.exactClass());
    }

    /** The peer's number for a method of a local type, or {@link #MISSING}. */
    public int indexOf(Operation operation, View view) {
        for (String signature : operation.signatures()) {
            Integer index = bySignature.get(signature);
            if (index != null) {
                return index;
            }
        }
        if (!isUntyped) {
            return MISSING;
        }
        Integer named = bySignature.get(operation.name());
        if (named == null && operation == view.functional()) {
            named = bySignature.get(functional);
        }
        return named == null ? MISSING : named;
    }

    /** Whether it has a method for each abstract one of {@code view}, that takes as many arguments. */
    public boolean provides(View view) {
        return view.abstractOperations().stream().allMatch(operation -> {
            int index = indexOf(operation, view);
            return index != MISSING
                    && methods.get(index).takes(operation.parameters().size());
        });
    }

    /** How to name {@code equals(Object)}, which a class may overload. */
    public Object equalsMethod() {
        Integer index = bySignature.get("equals(java.lang.Object)");
        return index != null ? index : "equals";
    }

    private static Member member(Map<String, @Nullable Object> entry, Member.Kind kind) {
        return new Member(Expect.string(entry.get("name")), kind, Expect.string(entry.get("declaration")));
    }
}
