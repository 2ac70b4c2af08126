package dev.yonder.objects.model;

/** How far objects with a lifecycle are copied, rather than sent as references. */
public enum Copying {
    /** Only instances of by-value types. */
    NONE,
    /** In an exception, which should be readable after its connection has ended: collections. */
    CONTAINERS,
    /** Under {@code @ByValue}: collections, and objects that are declared as a class. */
    BY_VALUE,
    /** At the peer's request: everything, as long as the copy shows nothing that its members would not. */
    SNAPSHOT
}
