package dev.yonder.api;

/**
 * A method or public field of a remote object.
 *
 * @param name its name
 * @param kind what it is
 * @param declaration as in source, such as {@code Item find(String name)}
 */
public record Member(String name, Kind kind, String declaration) {
    /** What a member can be. */
    public enum Kind {
        /** A method whose caller waits. */
        METHOD,
        /** A method that returns a future. */
        ASYNC_METHOD,
        /** A field. */
        FIELD
    }
}
