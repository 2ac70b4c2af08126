package dev.yonder.objects.shell;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Type;

/** What the passes of a {@link Simulation} have learned of one method. */
final class Body {
    final Member method;
    final int access;
    final List<Use> uses = new ArrayList<>();
    final Set<Origin> returned = new LinkedHashSet<>();
    final Frame entry = new Frame();

    /** The frame at each label, by the order in which a pass meets the labels. */
    final Map<Integer, Frame> joins = new HashMap<>();

    int instructions;
    boolean hasInstanceof;

    /** Whether another pass would learn nothing new. */
    boolean settled;

    Body(Member method, int access, Lineage lineage) {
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
                entry.store(slot, Value.of(types.get(i), new Origin.Parameter(this, i), lineage));
            }
            slot += types.get(i).getSize();
        }
    }

    /** The origins of {@code this}. */
    Set<Origin> receiver() {
        return isStatic() ? Set.of() : entry.load(0).origins();
    }

    boolean isStatic() {
        return Modifier.isStatic(access);
    }
}
