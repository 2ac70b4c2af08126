package dev.yonder.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Server;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelPropagator;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each peer has an OpenTelemetry tracer of its own, so only the connection can join their spans. */
class ObservationTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Telemetry atClient = new Telemetry();
    private final Telemetry atServer = new Telemetry();
    private final Server server = peers.add(atServer.builder().serve(Peers.ANY_PORT, new Shop()));
    private final Shop shop =
            peers.add(atClient.builder().connect(server.address())).root(Shop.class);

    public static class Shop {
        public List<String> traceIds(Supplier<String> callback) {
            return List.of(traceId(), callback.get());
        }

        public CompletableFuture<List<String>> traceIdsLater(Supplier<String> callback) {
            return CompletableFuture.completedFuture(traceIds(callback));
        }

        public void note() {}

        public void fail() {
            throw new IllegalStateException("sold out");
        }
    }

    @Test
    void aTraceReachesTheServerAndItsCallback() {
        List<String> seen = atClient.observe(() -> shop.traceIds(ObservationTest::traceId));

        assertOneLineOfSpans("Shop.traceIds", seen);
    }

    @Test
    void aTraceReachesACallbackOnAnotherThread() {
        List<String> seen = atClient.observe(() -> shop.traceIdsLater(ObservationTest::traceId))
                .join();

        assertOneLineOfSpans("Shop.traceIdsLater", seen);
        assertThat(atClient.registry.getCurrentObservation()).isNull();
    }

    @Test
    void oneWayCallsKeepTheirOwnTraces() {
        Shop hasty = Yonder.oneWay(shop);
        for (int i = 0; i < 20; i++) {
            hasty.note();
        }
        Yonder.flush(hasty);

        List<String> sent = atClient.spans("Shop.note", SpanKind.PRODUCER).stream()
                .map(SpanData::getTraceId)
                .toList();
        assertThat(sent).hasSize(20).doesNotHaveDuplicates();
        assertThat(atServer.spans("Shop.note", SpanKind.CONSUMER))
                .extracting(SpanData::getTraceId)
                .isEqualTo(sent);
    }

    @Test
    void aFailureMarksTheSpansAndTheTimer() {
        assertThatIllegalStateException().isThrownBy(shop::fail);

        assertThat(List.of(atClient.span("Shop.fail", SpanKind.CLIENT), atServer.span("Shop.fail", SpanKind.SERVER)))
                .extracting(span -> span.getStatus().getStatusCode())
                .containsOnly(StatusCode.ERROR);
        assertThat(atClient.meters
                        .get("yonder.outgoing")
                        .tags("rpc.method", "Shop.fail", "error", "IllegalStateException")
                        .timer()
                        .count())
                .isOne();
    }

    private void assertOneLineOfSpans(String method, List<String> idsSeenByCode) {
        List<SpanData> line = List.of(
                atClient.span("checkout", SpanKind.INTERNAL),
                atClient.span(method, SpanKind.CLIENT),
                atServer.span(method, SpanKind.SERVER),
                atServer.span("Supplier.get", SpanKind.CLIENT),
                atClient.span("Supplier.get", SpanKind.SERVER));
        String trace = line.get(0).getTraceId();
        assertThat(idsSeenByCode).containsExactly(trace, trace);
        for (int i = 1; i < line.size(); i++) {
            assertThat(line.get(i).getTraceId()).isEqualTo(trace);
            assertThat(line.get(i).getParentSpanId()).isEqualTo(line.get(i - 1).getSpanId());
        }
    }

    private static String traceId() {
        return Span.current().getSpanContext().getTraceId();
    }

    private static final class Telemetry {
        final ObservationRegistry registry = ObservationRegistry.create();
        final MeterRegistry meters = new SimpleMeterRegistry();
        final InMemorySpanExporter finished = InMemorySpanExporter.create();

        Telemetry() {
            Tracer otel = SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(finished))
                    .build()
                    .get("test");
            OtelTracer tracer = new OtelTracer(otel, new OtelCurrentTraceContext(), event -> {});
            OtelPropagator propagator =
                    new OtelPropagator(ContextPropagators.create(W3CTraceContextPropagator.getInstance()), otel);
            registry.observationConfig()
                    .observationHandler(
                            DefaultMeterObservationHandler.builder(meters).build())
                    .observationHandler(new ObservationHandler.FirstMatchingCompositeObservationHandler(
                            new PropagatingSenderTracingObservationHandler<>(tracer, propagator),
                            new PropagatingReceiverTracingObservationHandler<>(tracer, propagator),
                            new DefaultTracingObservationHandler(tracer)));
        }

        YonderBuilder builder() {
            return Yonder.builder().intercept(new ObservationInterceptor(registry));
        }

        <T> T observe(Supplier<T> calls) {
            return Observation.createNotStarted("checkout", registry).observe(calls);
        }

        List<SpanData> spans(String name, SpanKind kind) {
            return finished.getFinishedSpanItems().stream()
                    .filter(span -> span.getName().equals(name) && span.getKind() == kind)
                    .toList();
        }

        /** A served call's span may end just after its reply has arrived. */
        SpanData span(String name, SpanKind kind) {
            Peers.eventually(
                    kind + " " + name + " has ended", () -> !spans(name, kind).isEmpty());
            return spans(name, kind).get(0);
        }
    }
}
