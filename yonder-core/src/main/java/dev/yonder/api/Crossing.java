package dev.yonder.api;

/**
 * How the instances of one type in an API cross.
 *
 * @param type the class or interface
 * @param way what the other process gets
 * @param note what else there is to know; for a type that is refused, the reason and the remedy
 * @param usedBy the first member that names the type, as {@code Class.member}; empty for one that was asked about
 */
public record Crossing(Class<?> type, Way way, String note, String usedBy) {
    /** What the other process can get, the least demanding first. */
    public enum Way {
        /** A value that is equal to the original. */
        COPY,
        /** A real instance that is kept in step with the original. */
        MIRROR,
        /** A proxy. */
        PROXY,
        /** A proxy if it was started with the agent, and otherwise nothing. */
        AGENT,
        /** Nothing: the calls that would pass it are refused. */
        REFUSED
    }
}
