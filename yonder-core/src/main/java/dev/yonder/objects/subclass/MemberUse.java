package dev.yonder.objects.subclass;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One instruction that uses a field or calls a method. As an origin, it is the value read or returned. */
final class MemberUse implements ValueSource {
    final MemberRef site;
    final int opcode;
    final MemberRef target;

    /** The origins of the receiver, if there is one, then of each argument or of the value stored. */
    List<Set<ValueSource>> operands = new ArrayList<>();

    MemberUse(MemberRef site, int opcode, MemberRef target) {
        this.site = site;
        this.opcode = opcode;
        this.target = target;
    }

    /** The origins of one operand; none if the instruction is never reached. */
    Set<ValueSource> operand(int index) {
        return index < operands.size() ? operands.get(index) : Set.of();
    }
}
