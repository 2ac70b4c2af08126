package dev.yonder.objects.shell;

import static net.bytebuddy.jar.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a reference can be the shell. It follows the reference backwards through parameters, fields and
 * results, until every trail ends at an object that is no shell, or one leaves the code that can be seen.
 */
final class Flow {
    private static final List<Origin> ANYTHING = List.of(Origin.Foreign.ANYTHING);

    private final Overrides overrides;
    private final ClassFiles files;
    private final Uses uses;
    private final Set<Origin> harmless = new HashSet<>();

    Flow(Overrides overrides, ClassFiles files, Uses uses) {
        this.overrides = overrides;
        this.files = files;
        this.uses = uses;
    }

    /** Names the code at {@code site} and the way there, if it can get the shell from one of the origins. */
    @Nullable
    String culprit(Member site, Set<Origin> origins) {
        Origin entrance = entrance(origins);
        if (entrance instanceof Origin.Parameter parameter) {
            Member method = parameter.body.method;
            boolean isFinal = parameter.isThis() && (parameter.body.access & ACC_FINAL) != 0;
            return (isFinal ? "the final method " : "")
                    + method
                    + (method.equals(site) ? "" : ", through " + site + ",");
        }
        if (entrance instanceof Use use && !use.site.equals(site)) {
            return use.site + ", through " + site + ",";
        }
        return entrance == null ? null : site.toString();
    }

    /** Returns the place where a shell can enter and get to one of these origins, or null if there is none. */
    private @Nullable Origin entrance(Set<Origin> origins) {
        Set<Origin> seen = new HashSet<>();
        Deque<Origin> pending = new ArrayDeque<>(origins);
        while (!pending.isEmpty()) {
            Origin origin = pending.remove();
            if (!harmless.contains(origin) && seen.add(origin)) {
                Collection<Origin> sources = sourcesOf(origin);
                if (sources.contains(Origin.Foreign.ANYTHING)) {
                    return origin;
                }
                pending.addAll(sources);
            }
        }
        harmless.addAll(seen);
        return null;
    }

    private Collection<Origin> sourcesOf(Origin origin) {
        if (origin instanceof Origin.Parameter parameter) {
            ClassFile owner = files.find(parameter.body.method.owner());
            if (owner != null) {
                return parameter.isThis() ? receivers(owner, parameter.body) : arguments(owner, parameter);
            }
        } else if (origin instanceof Use use) {
            if (use.opcode != INVOKESTATIC && use.target.signature().startsWith("clone.()")) {
                return use.operand(0); // only a shell's clone is a shell
            }
            ClassFile owner = files.declaring(use.target);
            if (owner != null) {
                return use.target.isMethod() ? results(owner, use) : stored(owner, use.target);
            }
        }
        return ANYTHING;
    }

    private Collection<Origin> receivers(ClassFile owner, Body body) {
        if (overrides.runsOnShell(body.method, body.access)) {
            boolean calledByJvm = body.method.signature().equals("finalize.()V");
            return operands(calledByJvm ? null : uses.onShell(owner, body.method, body.access), 0);
        }
        List<Use> superCalls = uses.bySuperclasses(owner, body.method);
        superCalls.removeIf(use -> use.opcode != INVOKESPECIAL);
        return operands(superCalls, 0);
    }

    private Collection<Origin> arguments(ClassFile owner, Origin.Parameter parameter) {
        Member method = parameter.body.method;
        List<Use> calls = uses.all(owner, method, effectiveAccess(owner, parameter.body));
        if (calls == null && method.isConstructor() && owner.isInner() && parameter.index == 1) {
            // Unseen code is trusted not to write "shell.new Inner()": else any public inner class would be a refusal.
            calls = uses.all(owner, method, ACC_PRIVATE);
        }
        return operands(calls, parameter.index);
    }

    /** The compiler's accessors serve only their nest, and a constructor is no more visible than its class. */
    private static int effectiveAccess(ClassFile owner, Body body) {
        if ((body.access & ACC_SYNTHETIC) != 0 && body.method.name().startsWith("access$")) {
            return ACC_PRIVATE;
        }
        if (!body.method.isConstructor() || (owner.access() & (ACC_PUBLIC | ACC_PROTECTED)) != 0) {
            return body.access;
        }
        return (body.access | owner.access()) & ACC_PRIVATE;
    }

    private Collection<Origin> stored(ClassFile owner, Member field) {
        int access = owner.accessOf(field);
        List<Use> all = uses.all(owner, field, (access & ACC_FINAL) != 0 ? ACC_PRIVATE : access);
        if (all == null) {
            return ANYTHING;
        }
        all.removeIf(use -> use.opcode != PUTFIELD && use.opcode != PUTSTATIC);
        // A field that no code writes is filled by reflection, as dependency injection does.
        return all.isEmpty() ? ANYTHING : operands(all, (access & ACC_STATIC) != 0 ? 0 : 1);
    }

    private static Collection<Origin> results(ClassFile owner, Use call) {
        int access = owner.accessOf(call.target);
        boolean exact = call.opcode == INVOKESPECIAL
                || (access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL)) != 0
                || (owner.access() & ACC_FINAL) != 0;
        if (!exact || (access & (ACC_NATIVE | ACC_ABSTRACT)) != 0) {
            return ANYTHING;
        }
        List<Origin> sources = new ArrayList<>();
        for (Origin returned : owner.body(call.target).returned) {
            if (returned instanceof Origin.Parameter parameter) {
                sources.addAll(call.operand(parameter.index)); // this call's argument, as with requireNonNull
            } else {
                sources.add(returned);
            }
        }
        return sources;
    }

    private static Collection<Origin> operands(@Nullable List<Use> uses, int index) {
        if (uses == null) {
            return ANYTHING;
        }
        List<Origin> operands = new ArrayList<>();
        for (Use use : uses) {
            operands.addAll(use.operand(index));
        }
        return operands;
    }
}
