package dev.yonder.objects;

import dev.yonder.api.Member;
import dev.yonder.link.Expect;
import dev.yonder.link.PeerText;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A peer's description of the objects that it sends under one type. */
final class RemoteType {
    static final int MISSING = -1;

    final String name;
    final List<String> shown;
    final Set<String> supertypes;
    final Traits traits;
    final List<RemoteMethod> methods = new ArrayList<>();
    final List<Member> members = new ArrayList<>();

    /** How its objects are proxied here, for each type that they have been declared as. */
    final Map<JavaType, Binding> bindings = new ConcurrentHashMap<>();

    private final Map<String, Integer> bySignature = new HashMap<>();

    record RemoteMethod(String name, List<String> parameters) {}

    RemoteType(Map<String, @Nullable Object> description) {
        this.name = PeerText.printable(Expect.string(description.get("name")));
        this.shown = Expect.strings(description.get("types"));
        this.supertypes = new LinkedHashSet<>(Expect.strings(description.get("supertypes")));
        this.traits = Traits.read(description);
        for (Object entry : Expect.list(description.get("methods"))) {
            Map<String, @Nullable Object> method = Expect.object(entry);
            Member member = member(
                    method, Boolean.TRUE.equals(method.get("async")) ? Member.Kind.ASYNC_METHOD : Member.Kind.METHOD);
            Expect.strings(method.get("signatures")).forEach(text -> bySignature.putIfAbsent(text, methods.size()));
            methods.add(new RemoteMethod(member.name(), Expect.strings(method.get("parameters"))));
            members.add(member);
        }
        for (Object entry : Expect.list(description.get("fields"))) {
            members.add(member(Expect.object(entry), Member.Kind.FIELD));
        }
    }

    /** The peer's number for a method of a local type, or {@link #MISSING}. */
    int indexOf(Operation operation) {
        for (String signature : operation.signatures()) {
            Integer index = bySignature.get(signature);
            if (index != null) {
                return index;
            }
        }
        return MISSING;
    }

    /** How to name {@code equals(Object)}, which a class may overload. */
    Object equalsMethod() {
        Integer index = bySignature.get("equals(java.lang.Object)");
        return index != null ? index : "equals";
    }

    private static Member member(Map<String, @Nullable Object> entry, Member.Kind kind) {
        return new Member(Expect.string(entry.get("name")), kind, Expect.string(entry.get("declaration")));
    }
}
