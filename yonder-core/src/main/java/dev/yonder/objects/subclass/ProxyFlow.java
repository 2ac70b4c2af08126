package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a reference can be the proxy. It follows the reference backwards through parameters, fields and
 * results, until every path ends at an object that is no proxy, or one path leaves the code that can be read.
 */
final class ProxyFlow {
    private static final List<ValueSource> ANYTHING = List.of(ValueSource.Foreign.ANYTHING);

    private final Overrides overrides;
    private final ClassFiles files;
    private final UseFinder uses;
    private final Set<ValueSource> harmless = new HashSet<>();

    ProxyFlow(Overrides overrides, ClassFiles files, UseFinder uses) {
        this.overrides = overrides;
        this.files = files;
        this.uses = uses;
    }

    /** Names the code at {@code site} and the way there, if it can get the proxy from one of the sources. */
    @Nullable
    String culprit(MemberRef site, Set<ValueSource> starts) {
        ValueSource entrance = entrance(starts);
        if (entrance instanceof ValueSource.Parameter parameter) {
            MemberRef method = parameter.body.method;
            boolean isFinal = parameter.isThis() && (parameter.body.access & ACC_FINAL) != 0;
            return (isFinal ? "the final method " : "")
                    + method
                    + (method.equals(site) ? "" : ", through " + site + ",");
        }
        if (entrance instanceof MemberUse use && !use.site.method.equals(site)) {
            return use.site.method + ", through " + site + ",";
        }
        return entrance == null ? null : site.toString();
    }

    /** Returns the place where a proxy can enter and get to one of these sources, or null if there is none. */
    private @Nullable ValueSource entrance(Set<ValueSource> starts) {
        Set<ValueSource> seen = new HashSet<>();
        List<ValueSource> pending = new ArrayList<>(starts);
        for (int i = 0; i < pending.size(); i++) {
            ValueSource source = pending.get(i);
            if (!harmless.contains(source) && seen.add(source)) {
                Collection<ValueSource> sources = sourcesOf(source);
                if (sources.contains(ValueSource.Foreign.ANYTHING)) {
                    return source;
                }
                pending.addAll(sources);
            }
        }
        harmless.addAll(seen);
        return null;
    }

    private Collection<ValueSource> sourcesOf(ValueSource source) {
        if (source instanceof ValueSource.Parameter parameter) {
            ClassFile owner = files.find(parameter.body.method.owner());
            if (owner != null) {
                return parameter.isThis() ? receivers(owner, parameter.body) : arguments(owner, parameter);
            }
        } else if (source instanceof MemberUse use) {
            if (use.opcode != INVOKESTATIC && use.target.signature().startsWith("clone.()")) {
                return use.operand(0); // only a proxy's clone is a proxy
            }
            ClassFile owner = files.declaring(use.target);
            if (owner != null) {
                return use.target.isMethod() ? results(owner, use) : stored(owner, use.target);
            }
        }
        return ANYTHING;
    }

    private Collection<ValueSource> receivers(ClassFile owner, MethodFacts body) {
        if (overrides.runsOnProxy(body.method, body.access)) {
            boolean calledByJvm = body.method.signature().equals("finalize.()V");
            return operands(calledByJvm ? null : uses.onProxy(owner, body.method, body.access), 0);
        }
        return operands(only(INVOKESPECIAL, uses.bySuperclasses(owner, body.method)), 0);
    }

    private Collection<ValueSource> arguments(ClassFile owner, ValueSource.Parameter parameter) {
        MemberRef method = parameter.body.method;
        List<MemberUse> calls = uses.all(owner, method, effectiveAccess(owner, parameter.body));
        if (calls == null && method.isConstructor() && owner.isInner() && parameter.index == 1) {
            // Unseen code is trusted not to write "proxy.new Inner()": else any public inner class would be a refusal.
            calls = uses.all(owner, method, ACC_PRIVATE);
        }
        return operands(calls, parameter.index);
    }

    /** The compiler's accessors serve only their nest, and a constructor is no more visible than its class. */
    private static int effectiveAccess(ClassFile owner, MethodFacts body) {
        if ((body.access & ACC_SYNTHETIC) != 0 && body.method.name().startsWith("access$")) {
            return ACC_PRIVATE;
        }
        if (!body.method.isConstructor() || (owner.access() & (ACC_PUBLIC | ACC_PROTECTED)) != 0) {
            return body.access;
        }
        return (body.access | owner.access()) & ACC_PRIVATE;
    }

    private Collection<ValueSource> stored(ClassFile owner, MemberRef field) {
        int access = owner.accessOf(field);
        List<MemberUse> all = uses.all(owner, field, (access & ACC_FINAL) != 0 ? ACC_PRIVATE : access);
        if (all == null) {
            return ANYTHING;
        }
        boolean isStatic = (access & ACC_STATIC) != 0;
        List<MemberUse> writes = only(isStatic ? PUTSTATIC : PUTFIELD, all);
        // A field that no code writes is filled by reflection, as dependency injection does.
        return writes.isEmpty() ? ANYTHING : operands(writes, isStatic ? 0 : 1);
    }

    private static List<MemberUse> only(int opcode, List<MemberUse> uses) {
        List<MemberUse> kept = new ArrayList<>();
        for (MemberUse use : uses) {
            if (use.opcode == opcode) {
                kept.add(use);
            }
        }
        return kept;
    }

    private static Collection<ValueSource> results(ClassFile owner, MemberUse call) {
        int access = owner.accessOf(call.target);
        boolean exact = call.opcode == INVOKESPECIAL
                || (access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL)) != 0
                || (owner.access() & ACC_FINAL) != 0;
        if (!exact || (access & (ACC_NATIVE | ACC_ABSTRACT)) != 0) {
            return ANYTHING;
        }
        List<ValueSource> sources = new ArrayList<>();
        MethodFacts callee = owner.body(call.target);
        callee.analyze();
        for (ValueSource returned : callee.returned) {
            if (returned instanceof ValueSource.Parameter parameter) {
                sources.addAll(call.operand(parameter.index)); // this call's argument, as with requireNonNull
            } else {
                sources.add(returned);
            }
        }
        return sources;
    }

    private static Collection<ValueSource> operands(@Nullable List<MemberUse> uses, int index) {
        if (uses == null) {
            return ANYTHING;
        }
        List<ValueSource> operands = new ArrayList<>();
        for (MemberUse use : uses) {
            operands.addAll(use.operand(index));
        }
        return operands;
    }
}
