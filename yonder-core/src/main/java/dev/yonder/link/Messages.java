package dev.yonder.link;

import dev.yonder.wire.WireException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The envelope: how each message is laid out as a list. docs/protocol.md is the authority. */
final class Messages {
    static final long RESULT = 0;
    static final long FAILURE = 1;
    static final long EVENT = 2;
    static final long NOTICE = 3;

    static final String PING = "ping";
    static final String CANCEL = "cancel";
    static final String BYE = "bye";

    static final int REQUEST_SIZE = 5;
    private static final int CHAINED_REQUEST_SIZE = 8;

    private Messages() {}

    /** A request that belongs to no chain and has no context. */
    static List<?> request(long id, Request request) {
        return Arrays.asList(id, request.resource(), request.method(), request.args(), request.kwargs());
    }

    static List<?> request(long id, Request request, @Nullable BlockingCall waiter, Deadline deadline) {
        boolean hasContext = deadline != Deadline.NEVER || !request.metadata().isEmpty();
        if (waiter == null && !hasContext) {
            return request(id, request);
        }
        Object[] message = new Object[hasContext ? CHAINED_REQUEST_SIZE + 1 : CHAINED_REQUEST_SIZE];
        message[0] = id;
        message[1] = request.resource();
        message[2] = request.method();
        message[3] = request.args();
        message[4] = request.kwargs();
        message[5] = waiter == null ? Chains.NONE : waiter.chain;
        message[6] = waiter == null ? 0 : waiter.depth;
        message[7] = waiter == null ? 0 : waiter.within();
        if (hasContext) {
            Map<String, Object> context = new LinkedHashMap<>();
            if (deadline != Deadline.NEVER) {
                context.put("timeout", TimeUnit.NANOSECONDS.toMillis(deadline.remainingNanos()) + 1);
            }
            context.put("metadata", request.metadata());
            message[CHAINED_REQUEST_SIZE] = context;
        }
        return Arrays.asList(message);
    }

    static IncomingCall readRequest(Link link, List<?> message) {
        boolean chained = message.size() > REQUEST_SIZE;
        if (chained && (!link.terms().isYonder() || message.size() < CHAINED_REQUEST_SIZE)) {
            throw new WireException("a request has " + message.size() + " items");
        }
        Map<String, @Nullable Object> context =
                message.size() > CHAINED_REQUEST_SIZE ? Expect.object(message.get(CHAINED_REQUEST_SIZE)) : Map.of();
        Request request = new Request(
                name(message.get(1), link),
                name(message.get(2), link),
                Expect.list(message.get(3)),
                Expect.object(message.get(4)),
                metadata(context.get("metadata")));
        Object timeout = context.get("timeout");
        return new IncomingCall(
                link,
                Expect.integer(message.get(0)),
                request,
                chained ? Expect.integer(message.get(5)) : Chains.NONE,
                chained ? Expect.index(message.get(6), Integer.MAX_VALUE) : 0,
                chained ? Expect.integer(message.get(7)) : 0,
                timeout == null
                        ? Deadline.NEVER
                        : Deadline.afterNanos(TimeUnit.MILLISECONDS.toNanos(Expect.integer(timeout))));
    }

    static List<?> result(long id, @Nullable Object value, @Nullable Object extra) {
        return extra == null ? Arrays.asList(id, RESULT, value) : Arrays.asList(id, RESULT, value, extra);
    }

    static List<?> failure(long id, Failure failure, @Nullable Object extra) {
        List<String> strings = List.of(failure.type(), failure.message(), failure.traceback());
        return extra == null ? List.of(id, FAILURE, strings) : List.of(id, FAILURE, strings, extra);
    }

    static Reply readReply(List<?> message) {
        Object extra = message.size() > 3 ? message.get(3) : null;
        if (Expect.integer(message.get(1)) == RESULT) {
            return new Reply(message.get(2), null, extra);
        }
        List<String> strings = Expect.strings(Expect.list(message.get(2), 3));
        return new Reply(null, new Failure(strings.get(0), strings.get(1), strings.get(2)), extra);
    }

    static List<?> event(String resource, List<?> payload) {
        return List.of(resource, EVENT, payload);
    }

    static List<?> notice(String name, @Nullable Object value) {
        return Arrays.asList(name, NOTICE, value);
    }

    private static Object name(@Nullable Object value, Link link) {
        return value instanceof Long && link.terms().isYonder() ? value : Expect.string(value);
    }

    private static Map<String, String> metadata(@Nullable Object value) {
        if (value == null) {
            return Map.of();
        }
        Map<String, String> metadata = new LinkedHashMap<>();
        Expect.object(value).forEach((key, text) -> metadata.put(key, Expect.string(text)));
        return metadata;
    }
}
