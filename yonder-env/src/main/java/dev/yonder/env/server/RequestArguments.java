package dev.yonder.env.server;

import dev.yonder.env.RemoteFailure;
import dev.yonder.env.Reset;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.BatchRows;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.WireException;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request's arguments, as the methods of a resource take them. Unknown keywords are ignored, except by a reset. */
record RequestArguments(
        Request request,
        ResourceKind kind,
        ResourceSpaces spaces,
        @Nullable Integer batchSize,
        Dialect dialect) {
    /** Returns these arguments, if there are {@code count} positional ones. */
    RequestArguments exactly(int count) {
        if (request.args().size() != count) {
            throw new RemoteFailure(
                    "TypeError",
                    request.method() + " takes " + count + " positional arguments, but was given "
                            + request.args().size());
        }
        return this;
    }

    Object value(int index) {
        return PeerValues.declared(in(null, index));
    }

    Object action(int index) {
        return PeerValues.declared(in(spaces.action(), index));
    }

    Object observation(int index) {
        return PeerValues.declared(in(spaces.observation(), index));
    }

    @Nullable
    Object context(int index) {
        return in(spaces.context(), index);
    }

    Space space(int index) {
        return typed("the space", () -> Expect.as(Space.class, request.args().get(index)));
    }

    double seconds(int index) {
        return typed("dt", () -> PeerValues.seconds(request.args().get(index)));
    }

    int priority() {
        Long priority = integer("priority");
        return priority == null ? 0 : Math.toIntExact(priority);
    }

    Reset reset() {
        Map<String, @Nullable Object> options = new LinkedHashMap<>(request.kwargs());
        Object mask = options.remove("mask");
        options.remove("seed");
        if (kind == ResourceKind.NODE) {
            options.remove("priority");
        }
        options.replaceAll((name, value) -> PeerValues.deliver(value, dialect));
        Reset reset = new Reset(integer("seed"), mask == null ? null : mask(mask), options);
        // A node that names no world may still be part of a batched one.
        if (kind != ResourceKind.NODE || batchSize != null) {
            BatchRows.checkMask(reset.mask(), batchSize);
        }
        return reset;
    }

    private static NdArray mask(Object mask) {
        return PeerValues.untupled(mask) instanceof List<?> rows
                ? PeerValues.toArray(rows, DType.BOOL, rows.size())
                : typed("the mask", () -> Expect.as(NdArray.class, mask));
    }

    /** Reports a wrong type as {@code TypeError}, since {@code WireError} would tell the client that the call ran. */
    private static <T> T typed(String what, Supplier<T> read) {
        try {
            return read.get();
        } catch (WireException e) {
            throw new RemoteFailure("TypeError", what + " is of the wrong type: " + e.getMessage());
        }
    }

    private @Nullable Object in(@Nullable Space space, int index) {
        return PeerValues.deliver(PeerValues.fit(space, request.args().get(index)), dialect);
    }

    private @Nullable Long integer(String keyword) {
        Object value = request.kwargs().get(keyword);
        Object plain = PeerValues.scalar(value);
        if (plain != null && !(plain instanceof Long)) {
            throw new IllegalArgumentException(
                    keyword + " must be an integer of 64 bits with its sign, not " + PeerText.printable(plain));
        }
        return (Long) plain;
    }
}
