package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.link.Expect;
import dev.yonder.link.Link;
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
    private final Map<Object, Long> sent = new ConcurrentHashMap<>();
    private final Map<Long, RemoteType> types = new ConcurrentHashMap<>();
    private final Map<Long, Shape> shapes = new ConcurrentHashMap<>();

    Catalog(Link link, int limit) {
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
        learn(types, parts.get(0), new RemoteType(Expect.object(parts.get(1))));
    }

    void learnShape(@Nullable Object notice) {
        List<?> parts = Expect.list(notice, 2);
        learn(shapes, parts.get(0), Shape.read(Expect.object(parts.get(1))));
    }

    /** The notice is queued before any thread can learn the id, and so before any message that uses it. */
    private synchronized Long announce(Object key, String notice, Supplier<Map<String, ?>> description) {
        Long id = sent.get(key);
        if (id == null) {
            if (sent.size() >= limit) {
                throw new RefusedException(overLimit());
            }
            id = sent.size() + 1L;
            link.noticeAhead(notice, List.of(id, description.get()));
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
