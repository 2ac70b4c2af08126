package dev.yonder.env.client;

import dev.yonder.env.Node;
import dev.yonder.env.Reset;
import dev.yonder.env.World;
import dev.yonder.env.protocol.Outcomes;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.PeerValues;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.NdArray;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The proxy of a node. */
final class RemoteNode extends RemoteResource implements Node {
    RemoteNode(ResourceStub stub) {
        super(stub);
    }

    @Override
    public String name() {
        return Objects.requireNonNullElse(stub.attribute(String.class, "name"), stub.name);
    }

    @Override
    public @Nullable World world() {
        return stub.linked(World.class, stub.descriptor.get("world"));
    }

    @Override
    public List<Node> children() {
        return section("children").values().stream()
                .map(child -> stub.linked(Node.class, child))
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public Set<Integer> priorities(Phase phase) {
        return Expect.list(section("priorities").getOrDefault(ResourceKind.keyOf(phase), List.of())).stream()
                .map(priority -> Math.toIntExact(Expect.integer(priority)))
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public @Nullable Space observationSpace() {
        return stub.spaces().observation();
    }

    @Override
    public @Nullable Space actionSpace() {
        return stub.spaces().action();
    }

    @Override
    public void reset(int priority, Reset reset) {
        run("reset", priority, keywords(reset));
    }

    @Override
    public void reload(int priority, Reset reset) {
        run("reload", priority, keywords(reset));
    }

    @Override
    public void afterReset(int priority, Reset reset) {
        run("after_reset", priority, Collections.singletonMap("mask", reset.mask()));
    }

    @Override
    public void afterReload(int priority, Reset reset) {
        run("after_reload", priority, Collections.singletonMap("mask", reset.mask()));
    }

    @Override
    public void setNextAction(Object action) {
        stub.call("set_next_action", Map.of(), action);
    }

    @Override
    public void preEnvironmentStep(int priority, double dt) {
        stub.call("pre_environment_step", Map.of("priority", priority), time(dt));
    }

    @Override
    public void postEnvironmentStep(int priority, double dt) {
        stub.call("post_environment_step", Map.of("priority", priority), time(dt));
    }

    @Override
    public @Nullable Object context() {
        return stub.fetch("get_context");
    }

    @Override
    public @Nullable Object observation() {
        return stub.fetch("get_observation");
    }

    @Override
    public Object reward() {
        return signal("get_reward", PeerValues::number);
    }

    @Override
    public Object terminated() {
        return signal("get_termination", PeerValues::flag);
    }

    @Override
    public Object truncated() {
        return signal("get_truncation", PeerValues::flag);
    }

    @Override
    public Map<?, ?> info() {
        return Outcomes.info(stub.call("get_info", Map.of()), stub.dialect());
    }

    @Override
    public boolean hasReward() {
        return has("has_reward");
    }

    @Override
    public boolean hasTermination() {
        return has("has_termination_signal");
    }

    @Override
    public boolean hasTruncation() {
        return has("has_truncation_signal");
    }

    @Override
    public @Nullable Object render() {
        return stub.fetch("render");
    }

    @Override
    public @Nullable String renderMode() {
        return stub.attribute(String.class, "render_mode");
    }

    @Override
    public List<String> supportedRenderModes() {
        Object modes = stub.attribute(Object.class, "supported_render_modes");
        return modes == null ? List.of() : Expect.strings(PeerValues.untupled(modes));
    }

    @Override
    public @Nullable Double controlTimestep() {
        return stub.seconds("control_timestep");
    }

    @Override
    public @Nullable Double updateTimestep() {
        return stub.seconds("update_timestep");
    }

    private void run(String phase, int priority, Map<String, ?> others) {
        if (others.containsKey("priority")) {
            throw new IllegalArgumentException("a node's reset cannot have an option named priority");
        }
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>(others);
        keywords.put("priority", priority);
        stub.call(phase, keywords);
    }

    private Object signal(String method, Function<@Nullable Object, Object> single) {
        Object value = stub.call(method, Map.of());
        return value instanceof NdArray rows && rows.rank() > 0 ? rows : single.apply(value);
    }

    private boolean has(String attribute) {
        return Boolean.TRUE.equals(stub.attribute(Boolean.class, attribute));
    }

    private Map<String, @Nullable Object> section(String key) {
        return Expect.object(stub.descriptor.getOrDefault(key, Map.of()));
    }
}
