package dev.yonder.env.protocol;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Node;
import dev.yonder.env.Policy;
import dev.yonder.env.Resource;
import dev.yonder.env.Transformation;
import dev.yonder.env.World;
import dev.yonder.wire.value.Tuple;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The five kinds of resource: what each can be asked, and what its descriptor says. */
public enum ResourceKind {
    ENV(BaseEnv.class, "reload render reset step"),
    WORLD(World.class, "after_reload after_reset reload reset step"),
    NODE(
            Node.class,
            "after_reload after_reset get_context get_info get_observation get_reward get_termination get_truncation"
                    + " post_environment_step pre_environment_step reload render reset set_next_action"),
    POLICY(Policy.class, "get_action observe_transition reset visualize_action"),
    TRANSFORMATION(Transformation.class, "get_target_space_from_source transform");

    public final String label = name().toLowerCase(Locale.ROOT);
    private final Class<?> type;
    private final String methods;

    ResourceKind(Class<?> type, String methods) {
        this.type = type;
        this.methods = methods;
    }

    public static ResourceKind of(Resource resource) {
        List<ResourceKind> kinds = Arrays.stream(values())
                .filter(kind -> kind.type.isInstance(resource))
                .toList();
        if (kinds.size() > 1) {
            throw new IllegalArgumentException(
                    resource.getClass().getName() + " is of the kinds " + kinds + "; host one object for each");
        }
        return kinds.get(0);
    }

    public static String keyOf(Node.Phase phase) {
        return phase.name().toLowerCase(Locale.ROOT) + "_priorities";
    }

    /** Returns the methods that the resource offers, sorted by name. */
    public List<String> methodsOf(Resource resource) {
        boolean reloads = !(resource instanceof BaseEnv<?> env) || env.canReload();
        return Arrays.stream(methods.split(" "))
                .filter(method -> reloads || !method.equals("reload"))
                .toList();
    }

    public static Map<String, @Nullable Object> attributesOf(Resource resource) {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        if (resource instanceof BaseEnv<?> env) {
            attributes.put("batch_size", env instanceof BatchEnv<?, ?> batch ? batch.batchSize() : null);
            attributes.compute("control_timestep", (key, absent) -> env.controlTimestep());
            attributes.put("render_mode", env.renderMode());
            attributes.put("render_fps", env.renderFps());
            attributes.put("metadata", env.metadata());
        } else if (resource instanceof World world) {
            attributes.put("batch_size", world.batchSize());
            attributes.put("world_timestep", world.timestep());
            attributes.put("world_subtimestep", world.subtimestep());
        } else if (resource instanceof Node node) {
            attributes.put("name", node.name());
            attributes.put("control_timestep", node.controlTimestep());
            attributes.put("update_timestep", node.updateTimestep());
            attributes.put("render_mode", node.renderMode());
            attributes.put("supported_render_modes", Tuple.copyOf(node.supportedRenderModes()));
            attributes.put("has_reward", node.hasReward());
            attributes.put("has_termination_signal", node.hasTermination());
            attributes.put("has_truncation_signal", node.hasTruncation());
        } else if (resource instanceof Policy<?, ?> policy) {
            attributes.put("batch_size", policy.batchSize());
            attributes.put("metadata", policy.metadata());
        }
        return attributes;
    }

    public static Map<String, List<Integer>> prioritiesOf(Node node) {
        Map<String, List<Integer>> priorities = new LinkedHashMap<>();
        for (Node.Phase phase : Node.Phase.values()) {
            priorities.put(keyOf(phase), List.copyOf(new TreeSet<>(node.priorities(phase))));
        }
        return priorities;
    }
}
