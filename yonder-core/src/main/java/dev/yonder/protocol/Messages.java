package dev.yonder.protocol;

import dev.yonder.concurrent.Deadline;
import dev.yonder.wire.WireException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The envelope: how each message is laid out as a list. docs/protocol.md is the authority. */
public final class Messages {
    public static final long RESULT = 0;
    public static final long FAILURE = 1;
    public static final long EVENT = 2;
    public static final long NOTICE = 3;

    public static final String PING = "ping";
    public static final String CANCEL = "cancel";
    public static final String BYE = "bye";

    public static final String CLOSING = "closing";
    public static final String TYPE = "type";
    public static final String SCHEMA = "shape";
    public static final String RELEASE = "release";
    public static final String COLLECT = "collect";
    public static final String COLLECTED = "collected";
    public static final String ENDED = "ended";

    // Fields of hello, and of an answer's extra item.
    public static final String SERIAL = "serial";
    public static final String PARTNERS = "partners";
    public static final String UNTYPED = "untyped";
    public static final String THROWN = "thrown";
    public static final String CHANGES = "changes";
    public static final String INTERRUPTED = "interrupted";

    /** The call stack of a request that no thread waits for. */
    public static final long NO_STACK = 0;

    /** The thread of a request that any thread may run. */
    public static final long ANY_THREAD = 0;

    /** Few enough for the least frame that a peer may accept. */
    public static final int IDS_PER_NOTICE = 512;

    private static final int PLAIN_SIZE = 5;
    private static final int THREAD = 5;
    private static final int STACK = 6;
    private static final int DEPTH = 7;
    private static final int WITHIN = 8;
    private static final int CONTEXT = 9;

    private Messages() {}

    /** A request as stock UniEnv has it. */
    public static List<?> request(long id, Request request) {
        return Arrays.asList(id, request.resource(), request.method(), request.args(), request.kwargs());
    }

    public static List<?> request(
            long id, Request request, long thread, long stack, int depth, long within, Deadline deadline) {
        boolean hasContext = deadline != Deadline.NEVER || !request.metadata().isEmpty();
        if (stack == NO_STACK && !hasContext) {
            return Arrays.asList(id, request.resource(), request.method(), request.args(), request.kwargs(), thread);
        }
        Object[] message = {
            id, request.resource(), request.method(), request.args(), request.kwargs(), thread, stack, depth, within
        };
        if (hasContext) {
            Map<String, Object> context = new LinkedHashMap<>();
            if (deadline != Deadline.NEVER) {
                context.put("timeout", TimeUnit.NANOSECONDS.toMillis(deadline.remainingNanos()) + 1);
            }
            context.put("metadata", request.metadata());
            message = Arrays.copyOf(message, CONTEXT + 1);
            message[CONTEXT] = context;
        }
        return Arrays.asList(message);
    }

    public static boolean isRequest(List<?> message) {
        return message.size() >= PLAIN_SIZE;
    }

    public static Request readRequest(List<?> message, boolean isYonder) {
        if (message.size() > PLAIN_SIZE && (!isYonder || (message.size() > STACK && message.size() < CONTEXT))) {
            throw new WireException("a request has " + message.size() + " items");
        }
        return new Request(
                name(message.get(1), isYonder),
                name(message.get(2), isYonder),
                Expect.list(message.get(3)),
                Expect.object(message.get(4)),
                metadata(contextOf(message).get("metadata")));
    }

    public static long threadOf(List<?> request) {
        return request.size() > THREAD ? Expect.integer(request.get(THREAD)) : ANY_THREAD;
    }

    public static long stackOf(List<?> request) {
        return request.size() > WITHIN ? Expect.integer(request.get(STACK)) : NO_STACK;
    }

    public static int depthOf(List<?> request) {
        return request.size() > WITHIN ? Expect.index(request.get(DEPTH), Integer.MAX_VALUE) : 0;
    }

    public static long withinOf(List<?> request) {
        return request.size() > WITHIN ? Expect.integer(request.get(WITHIN)) : 0;
    }

    public static Deadline deadlineOf(List<?> request) {
        Object timeout = contextOf(request).get("timeout");
        return timeout == null
                ? Deadline.NEVER
                : Deadline.afterNanos(TimeUnit.MILLISECONDS.toNanos(Expect.integer(timeout)));
    }

    public static List<?> result(long id, @Nullable Object value, @Nullable Object extra) {
        return extra == null ? Arrays.asList(id, RESULT, value) : Arrays.asList(id, RESULT, value, extra);
    }

    public static List<?> failure(long id, Failure failure, @Nullable Object extra) {
        List<String> strings = List.of(failure.type(), failure.message(), failure.traceback());
        return extra == null ? List.of(id, FAILURE, strings) : List.of(id, FAILURE, strings, extra);
    }

    public static Reply readReply(List<?> message) {
        Object extra = message.size() > 3 ? message.get(3) : null;
        if (Expect.integer(message.get(1)) == RESULT) {
            return new Reply(message.get(2), null, extra);
        }
        List<String> strings = Expect.strings(Expect.list(message.get(2), 3));
        return new Reply(null, new Failure(strings.get(0), strings.get(1), strings.get(2)), extra);
    }

    public static List<?> event(String resource, List<?> payload) {
        return List.of(resource, EVENT, payload);
    }

    public static List<?> notice(String name, @Nullable Object value) {
        return Arrays.asList(name, NOTICE, value);
    }

    private static Map<String, @Nullable Object> contextOf(List<?> request) {
        return request.size() > CONTEXT ? Expect.object(request.get(CONTEXT)) : Map.of();
    }

    private static Object name(@Nullable Object value, boolean isYonder) {
        return value instanceof Long && isYonder ? value : Expect.string(value);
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
