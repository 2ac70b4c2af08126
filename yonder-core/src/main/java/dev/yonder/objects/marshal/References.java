package dev.yonder.objects.marshal;

import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes and recognises proxies, of which boxing knows nothing else. */
public interface References {
    /** What a result inside a chain stands for, which this may wait for; any other object as it is. */
    @Nullable
    Object resolve(Object object);

    /** The object behind a proxy of any connection; null for any other object. */
    @Nullable
    Import importOf(Object object);

    /** A deep copy of the object behind a proxy. */
    @Nullable
    Object snapshot(Object proxy);

    /** The proxy of {@code target} under that type, which is the same one for as long as it lives. */
    Object proxy(Import target, JavaType declared);

    /** A proxy even of an object that shows little or nothing of that type. What it does not show is refused. */
    Object lenientProxy(Import target, JavaType declared);

    /** The one future that follows the peer's {@code original}. */
    Object follow(Import original, JavaType result, boolean dynamic);

    /** A future that was already done when it was sent. */
    CompletableFuture<?> finished(@Nullable Object value, @Nullable Throwable failure);
}
