package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.link.Link;
import dev.yonder.link.calls.Quota;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.HeapSizes;
import dev.yonder.wire.WireException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The descriptions that have crossed one link, each once and ahead of its first use. They live as long as the link. */
final class Catalog {
    private final Link link;
    private final int limit;
    private final Quota allowance;
    private final Map<Object, Long> sent = new ConcurrentHashMap<>();
    private final Map<Long, RemoteType> types = new ConcurrentHashMap<>();
    private final Map<Long, Shape> shapes = new ConcurrentHashMap<>();

    @GuardedBy("this")
    private long receivedBytes;

    @GuardedBy("this")
    private long viewBytes;

    Catalog(Link link, int limit, Quota allowance) {
        this.allowance = allowance;
        this.link = link;
        this.limit = limit;
    }

    Long idOf(Exposure exposure) {
        Long id = sent.get(exposure);
        return id != null ? id : announce(exposure, Session.TYPE, exposure::describe);
    }

    /** The id of a record's, enum's or copied class's shape, which {@code key} stands for. */
    Long shapeId(Object key, Supplier<Shape> shape) {
        Long id = sent.get(key);
        return id != null ? id : announce(key, Session.SHAPE, () -> shape.get().describe());
    }

    RemoteType type(@Nullable Object id) {
        return described(types, id);
    }

    Shape shape(@Nullable Object id) {
        return described(shapes, id);
    }

    void learnType(@Nullable Object notice) {
        List<?> parts = Expect.list(notice, 2);
        chargeForNotice(parts);
        learn(types, parts.get(0), new RemoteType(Expect.object(parts.get(1))));
    }

    void learnShape(@Nullable Object notice) {
        List<?> parts = Expect.list(notice, 2);
        chargeForNotice(parts);
        learn(shapes, parts.get(0), Shape.read(Expect.object(parts.get(1))));
    }

    /**
     * Counts a view of local types that this link keeps alive. Many links share the same few, so they count against the
     * limit for this link alone, and not against the endpoint's allowance.
     */
    synchronized void chargeForView(long bytes) {
        if (viewBytes + bytes > allowance.limit()) {
            throw new RefusedException(overBytes());
        }
        viewBytes += bytes;
    }

    synchronized void close() {
        allowance.add(-receivedBytes);
        receivedBytes = 0;
    }

    private synchronized void chargeForNotice(List<?> notice) {
        long bytes = HeapSizes.of(notice);
        if (bytes > allowance.limit() || !allowance.allows(receivedBytes + bytes)) {
            throw new WireException(overBytes());
        }
        if (!link.isClosed()) {
            receivedBytes += bytes;
            allowance.add(bytes);
        }
    }

    private String overBytes() {
        return "descriptions of types would take more than maxDescriptionBytes (" + allowance.limit()
                + "); raise it on both peers";
    }

    /** The notice is queued before any thread can learn the id, and so before any message that uses it. */
    private synchronized Long announce(Object key, String notice, Supplier<Map<String, ?>> description) {
        Long id = sent.get(key);
        if (id == null) {
            if (sent.size() >= limit) {
                throw new RefusedException(overLimit());
            }
            id = sent.size() + 1L;
            Map<String, ?> described = description.get();
            chargeForView(HeapSizes.of(described));
            link.sender().noticeAhead(notice, List.of(id, described));
            sent.put(key, id);
        }
        return id;
    }

    private <T> void learn(Map<Long, T> table, @Nullable Object id, T description) {
        if (types.size() + shapes.size() >= limit) {
            throw new WireException(overLimit());
        }
        if (table.putIfAbsent(Expect.integer(id), description) != null) {
            throw new WireException("description " + id + " was sent twice");
        }
    }

    private String overLimit() {
        return "this connection already carries maxDescriptions (" + limit + ") types; raise it on both peers";
    }

    private static <T> T described(Map<Long, T> table, @Nullable Object id) {
        T description = table.get(Expect.as(Long.class, id));
        if (description == null) {
            throw new WireException("description " + id + " is used before it was sent");
        }
        return description;
    }
}
