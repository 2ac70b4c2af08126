package dev.yonder.objects.model;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.link.calls.Quota;
import dev.yonder.link.calls.Sender;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.HeapSizes;
import dev.yonder.protocol.Messages;
import dev.yonder.wire.WireException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The descriptions that have crossed one link, each once and ahead of its first use. They live as long as the link. */
public final class DescriptionTable {
    private final Sender link;
    private final int limit;
    private final Quota quota;
    private final Map<Object, Long> sent = new ConcurrentHashMap<>();
    private final Map<Long, RemoteType> types = new ConcurrentHashMap<>();
    private final Map<Long, Schema> schemas = new ConcurrentHashMap<>();

    @GuardedBy("this")
    private long receivedBytes;

    @GuardedBy("this")
    private long viewBytes;

    public DescriptionTable(Sender link, int limit, Quota quota) {
        this.quota = quota;
        this.link = link;
        this.limit = limit;
    }

    public Long idOf(Exposure exposure) {
        Long id = sent.get(exposure);
        return id != null ? id : announce(exposure, Messages.TYPE, exposure::describe);
    }

    /** The id of a record's, enum's or copied class's schema, which {@code key} stands for. */
    public Long schemaId(Object key, Supplier<Schema> schema) {
        Long id = sent.get(key);
        return id != null
                ? id
                : announce(key, Messages.SCHEMA, () -> schema.get().describe());
    }

    public RemoteType type(@Nullable Object id) {
        return described(types, id);
    }

    public Schema schema(@Nullable Object id) {
        return described(schemas, id);
    }

    public void learnType(@Nullable Object notice) {
        List<?> parts = Expect.list(notice, 2);
        chargeForNotice(parts);
        learn(types, parts.get(0), new RemoteType(Expect.object(parts.get(1))));
    }

    public void learnSchema(@Nullable Object notice) {
        List<?> parts = Expect.list(notice, 2);
        chargeForNotice(parts);
        learn(schemas, parts.get(0), Schema.read(Expect.object(parts.get(1))));
    }

    /**
     * Counts a view of local types that this link keeps alive. Many links share the same few, so they count against the
     * limit for this link alone, and not against the endpoint's quota.
     */
    public synchronized void chargeForView(long bytes) {
        if (viewBytes + bytes > quota.limit()) {
            throw new RefusedException(overBytes());
        }
        viewBytes += bytes;
    }

    public synchronized void close() {
        quota.add(-receivedBytes);
        receivedBytes = 0;
    }

    private synchronized void chargeForNotice(List<?> notice) {
        long bytes = HeapSizes.of(notice);
        if (bytes > quota.limit() || !quota.allows(receivedBytes + bytes)) {
            throw new WireException(overBytes());
        }
        if (!link.isClosed()) {
            receivedBytes += bytes;
            quota.add(bytes);
        }
    }

    private String overBytes() {
        return "descriptions of types would take more than maxDescriptionBytes (" + quota.limit()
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
            link.noticeAhead(notice, List.of(id, described));
            sent.put(key, id);
        }
        return id;
    }

    private <T> void learn(Map<Long, T> table, @Nullable Object id, T description) {
        if (types.size() + schemas.size() >= limit) {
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
