package dev.yonder.api;

/**
 * Marks a proxy that could not be made an instance of its object's real class, which has further properties. A
 * serializer that goes by getters then fails, where it would otherwise leave those properties out.
 */
public interface PartialProxy {
    /**
     * Never returns.
     *
     * @throws RefusedException naming the real class, and what would let a proxy be one
     */
    Object getMissingProperties();
}
