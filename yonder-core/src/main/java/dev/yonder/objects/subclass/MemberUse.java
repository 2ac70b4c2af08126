package dev.yonder.objects.subclass;

import java.util.List;
import java.util.Set;

/** One instruction that uses a field or calls a method. As a source, it is the value that is read or returned. */
final class MemberUse implements ValueSource {
    final MethodFacts site;
    final int opcode;
    final MemberRef target;

    /** The sources of the receiver, if there is one, then of each argument or of the value stored. */
    List<Set<ValueSource>> operands = List.of();

    MemberUse(MethodFacts site, int opcode, MemberRef target) {
        this.site = site;
        this.opcode = opcode;
        this.target = target;
    }

    /** The sources of one operand; none if the instruction is never reached. */
    Set<ValueSource> operand(int index) {
        site.analyze();
        return index < operands.size() ? operands.get(index) : Set.of();
    }
}
