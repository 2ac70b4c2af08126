package dev.yonder.objects.subclass;

import static net.bytebuddy.jar.asm.Opcodes.*;

/** What the instructions without operands do to the stack. */
final class StackEffects {
    private StackEffects() {}

    static void apply(int opcode, StackState frame) {
        switch (opcode) {
            case NOP -> {}
            case DUP, DUP_X1, DUP_X2 -> frame.duplicate(1, opcode - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> frame.duplicate(2, opcode - DUP2);
            case SWAP -> {
                frame.duplicate(1, 1);
                frame.pop();
            }
            case AALOAD -> {
                frame.pop();
                frame.push(frame.pop().element());
            }
            case ACONST_NULL, ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
                frame.replace(0, 1);
            case FCONST_0, FCONST_1, FCONST_2 -> frame.replace(0, 1);
            case LCONST_0, LCONST_1, DCONST_0, DCONST_1 -> frame.replace(0, 2);
            case POP, MONITORENTER, MONITOREXIT -> frame.replace(1, 0);
            case INEG, FNEG, I2F, F2I, I2B, I2C, I2S, ARRAYLENGTH -> frame.replace(1, 1);
            case I2L, I2D, F2L, F2D -> frame.replace(1, 2);
            case POP2 -> frame.replace(2, 0);
            case IALOAD, FALOAD, BALOAD, CALOAD, SALOAD, L2I, L2F, D2I, D2F -> frame.replace(2, 1);
            case IADD, ISUB, IMUL, IDIV, IREM, ISHL, ISHR, IUSHR, IAND, IOR, IXOR -> frame.replace(2, 1);
            case FADD, FSUB, FMUL, FDIV, FREM, FCMPL, FCMPG -> frame.replace(2, 1);
            case LALOAD, DALOAD, LNEG, DNEG, L2D, D2L -> frame.replace(2, 2);
            case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> frame.replace(3, 0);
            case LSHL, LSHR, LUSHR -> frame.replace(3, 2);
            case LASTORE, DASTORE -> frame.replace(4, 0);
            case LCMP, DCMPL, DCMPG -> frame.replace(4, 1);
            case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR, DADD, DSUB, DMUL, DDIV, DREM -> frame.replace(4, 2);
            default ->
                throw new CannotSubclassException(
                        "its code has an instruction that Yonder does not know, opcode " + opcode);
        }
    }
}
