package dev.yonder.micrometer;

import dev.yonder.api.Call;
import dev.yonder.api.Interceptor;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes each call an observation, named {@code yonder.outgoing} or {@code yonder.incoming}. A tracer's context travels
 * as the call's metadata, so with this on both peers one trace covers a call and its callbacks.
 *
 * <pre>{@code
 * Yonder.builder().intercept(new ObservationInterceptor(registry)).connect(address);
 * }</pre>
 *
 * Each observation has a {@link SenderContext} or a {@link ReceiverContext} whose carrier is the {@link Call}.
 */
public final class ObservationInterceptor implements Interceptor {
    private final ObservationRegistry registry;

    /** Reports to the handlers of {@code registry}. */
    public ObservationInterceptor(ObservationRegistry registry) {
        this.registry = registry;
    }

    @Override
    public @Nullable Listener onCall(Call call) {
        if (registry.isNoop()) {
            return null;
        }
        Observation observation = Observation.createNotStarted(
                        call.isIncoming() ? "yonder.incoming" : "yonder.outgoing", () -> contextOf(call), registry)
                .contextualName(call.name())
                .lowCardinalityKeyValue("rpc.system", "yonder")
                .lowCardinalityKeyValue("rpc.method", call.name())
                .lowCardinalityKeyValue("yonder.kind", call.kind().name().toLowerCase(Locale.ROOT))
                .highCardinalityKeyValue("yonder.peer", call.connection().peer())
                .start();
        return new Observed(observation, observation.openScope());
    }

    private static Observation.Context contextOf(Call call) {
        boolean oneWay = call.kind() == Call.Kind.ONE_WAY;
        if (call.isIncoming()) {
            ReceiverContext<Call> context = new ReceiverContext<>(
                    (carrier, name) -> call.metadata().get(name), oneWay ? Kind.CONSUMER : Kind.SERVER);
            context.setCarrier(call);
            return context;
        }
        SenderContext<Call> context = new SenderContext<>(
                (carrier, name, value) -> call.putMetadata(name, value), oneWay ? Kind.PRODUCER : Kind.CLIENT);
        context.setCarrier(call);
        return context;
    }

    private record Observed(Observation observation, Observation.Scope scope) implements Listener {
        @Override
        public void onLeave() {
            scope.close();
        }

        @Override
        public void onEnd(@Nullable Throwable failure) {
            if (failure != null) {
                observation.error(failure);
            }
            observation.stop();
        }
    }
}
