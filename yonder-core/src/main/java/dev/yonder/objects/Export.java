package dev.yonder.objects;

import org.jspecify.annotations.Nullable;

/** An object that the peer holds under one type. */
final class Export {
    final long id;

    /** Shared by all exports of one object, so that the holder can tell that they are the same. */
    final long identity;

    /** What arrives when the reference comes home. */
    final Object object;

    /** What the peer's calls go to: the object itself, or the library's stand-in for a future or an exception. */
    final Object agent;

    final Exposure exposure;

    /** Whether its calls skip the dispatcher's guard. */
    final boolean isThreadSafe;

    /** How often it was sent and not yet released. Guarded by the table, like {@link #sibling}. */
    long count;

    /** The next export of the same object. */
    @Nullable
    Export sibling;

    Export(long id, long identity, Object object, Object agent, Exposure exposure) {
        this.agent = agent;
        this.id = id;
        this.identity = identity;
        this.object = object;
        this.exposure = exposure;
        this.isThreadSafe = Requests.isThreadSafe(agent);
    }
}
