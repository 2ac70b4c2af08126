package dev.yonder.objects.subclass;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Type;

/** What the passes of a {@link Simulation} have learned of one method. */
final class MethodFacts {
    final MemberRef method;
    final int access;
    final List<MemberUse> uses = new ArrayList<>();
    final Set<ValueSource> returned = new LinkedHashSet<>();
    final StackState entry = new StackState();

    /** The frame at each label, by the order in which a pass meets the labels. */
    final Map<Integer, StackState> joins = new HashMap<>();

    int instructions;
    boolean hasInstanceof;

    /** Whether another pass would learn nothing new. */
    boolean settled;

    MethodFacts(MemberRef method, int access, Supertypes supertypes) {
        this.method = method;
        this.access = access;
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
        if (!isStatic()) {
            types.add(0, Type.getObjectType(method.owner()));
        }
        int slot = 0;
        for (int i = 0; i < types.size(); i++) {
            boolean underConstruction = i == 0 && method.isConstructor();
            if (!underConstruction) {
                entry.store(slot, TrackedValue.of(types.get(i), new ValueSource.Parameter(this, i), supertypes));
            }
            slot += types.get(i).getSize();
        }
    }

    /** The origins of {@code this}. */
    Set<ValueSource> receiver() {
        return isStatic() ? Set.of() : entry.load(0).origins();
    }

    boolean isStatic() {
        return Modifier.isStatic(access);
    }
}
