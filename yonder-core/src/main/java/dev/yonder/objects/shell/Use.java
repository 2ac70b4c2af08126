package dev.yonder.objects.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One instruction that uses a field or calls a method. As an origin, it is the value read or returned. */
final class Use implements Origin {
    final Member site;
    final int opcode;
    final Member target;

    /** The origins of the receiver, if there is one, then of each argument or of the value stored. */
    List<Set<Origin>> operands = new ArrayList<>();

    Use(Member site, int opcode, Member target) {
        this.site = site;
        this.opcode = opcode;
        this.target = target;
    }

    /** The origins of one operand; none if the instruction is never reached. */
    Set<Origin> operand(int index) {
        return index < operands.size() ? operands.get(index) : Set.of();
    }
}
