package dev.yonder.objects.refs;

import dev.yonder.objects.model.Exposure;
import dev.yonder.objects.model.Traits;
import org.jspecify.annotations.Nullable;

/** An object that the peer holds under one type. */
public final class Export {
    public final long id;

    /** Shared by all exports of one object, so that the holder can tell that they are the same. */
    public final long identity;

    /** What arrives when the reference comes home. */
    public final Object object;

    /** What the peer's calls go to: the object itself, or the library's stand-in for a future or an exception. */
    public final Object target;

    public final Exposure exposure;

    /** Whether its calls skip the dispatcher's guard. */
    public final boolean isThreadSafe;

    /** Differs after each request to it. Only the link's reader changes it. */
    public int calls;

    /** How often it was sent and not yet released. Guarded by the table, like {@link #sibling}. */
    long count;

    /** The next export of the same object. */
    @Nullable
    Export sibling;

    /** A target of the library's own, such as a cursor. */
    public interface StandIn {
        boolean isThreadSafe();
    }

    /** A reference that has come back; {@code export} is null if the peer had already released it. */
    public record Returned(@Nullable Export export) {}

    Export(long id, long identity, Object object, Object target, Exposure exposure) {
        this.target = target;
        this.id = id;
        this.identity = identity;
        this.object = object;
        this.exposure = exposure;
        this.isThreadSafe =
                target instanceof StandIn standIn ? standIn.isThreadSafe() : Traits.isConcurrent(target.getClass());
    }
}
