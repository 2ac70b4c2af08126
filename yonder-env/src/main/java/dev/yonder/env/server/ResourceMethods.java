package dev.yonder.env.server;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Env;
import dev.yonder.env.Node;
import dev.yonder.env.Outcome;
import dev.yonder.env.Policy;
import dev.yonder.env.Resource;
import dev.yonder.env.Transformation;
import dev.yonder.env.World;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.Pictures;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls the Java method that a request names. The name is one that the resource's descriptor lists. */
final class ResourceMethods {
    private ResourceMethods() {}

    static @Nullable Object invoke(ResourceKind kind, Resource resource, String method, RequestArguments arguments) {
        return switch (kind) {
            case ENV -> env((BaseEnv<?>) resource, method, arguments);
            case WORLD -> world((World) resource, method, arguments.exactly(0));
            case NODE -> node((Node) resource, method, arguments);
            case POLICY -> policy(PeerValues.declared(resource), method, arguments);
            case TRANSFORMATION -> transformation((Transformation) resource, method, arguments);
        };
    }

    private static @Nullable Object env(BaseEnv<?> env, String method, RequestArguments arguments) {
        if (method.equals("render")) {
            return Pictures.toWire(env.render());
        }
        Outcome<?> outcome = switch (method) {
            case "step" -> step(env, arguments.exactly(1).action(0));
            case "reset" -> env.reset(arguments.exactly(0).reset());
            default -> env.reload(arguments.exactly(0).reset());
        };
        return Objects.requireNonNull(outcome, "the env returned null");
    }

    static Outcome<?> step(BaseEnv<?> env, Object action) {
        return env instanceof Env<?, ?>
                ? PeerValues.<Env<?, Object>>declared(env).step(JavaValues.action(env, Env.class, action))
                : PeerValues.<BatchEnv<?, Object>>declared(env).step(JavaValues.action(env, BatchEnv.class, action));
    }

    private static @Nullable Object world(World world, String method, RequestArguments arguments) {
        switch (method) {
            case "reset" -> world.reset(arguments.reset());
            case "reload" -> world.reload(arguments.reset());
            case "after_reset" -> world.afterReset(arguments.reset());
            case "after_reload" -> world.afterReload(arguments.reset());
            default -> {
                return world.step();
            }
        }
        return null;
    }

    private static @Nullable Object node(Node node, String method, RequestArguments arguments) {
        int priority = arguments.priority();
        switch (method) {
            case "reset" -> node.reset(priority, arguments.exactly(0).reset());
            case "reload" -> node.reload(priority, arguments.exactly(0).reset());
            case "after_reset" -> node.afterReset(priority, arguments.exactly(0).reset());
            case "after_reload" ->
                node.afterReload(priority, arguments.exactly(0).reset());
            case "pre_environment_step" ->
                node.preEnvironmentStep(priority, arguments.exactly(1).seconds(0));
            case "post_environment_step" ->
                node.postEnvironmentStep(priority, arguments.exactly(1).seconds(0));
            case "set_next_action" -> node.setNextAction(arguments.exactly(1).action(0));
            default -> {
                return read(node, method);
            }
        }
        return null;
    }

    private static @Nullable Object read(Node node, String method) {
        return switch (method) {
            case "get_context" -> node.context();
            case "get_observation" -> node.observation();
            case "get_reward" -> node.reward();
            case "get_termination" -> node.terminated();
            case "get_truncation" -> node.truncated();
            case "get_info" -> node.info();
            default -> node.render();
        };
    }

    private static @Nullable Object policy(Policy<Object, Object> policy, String method, RequestArguments arguments) {
        switch (method) {
            case "reset" -> policy.reset(arguments.exactly(2).context(0), arguments.observation(1), arguments.reset());
            case "observe_transition" ->
                policy.observeTransition(
                        arguments.exactly(3).action(0), arguments.observation(1), arguments.seconds(2));
            case "visualize_action" -> {
                return policy.visualizeAction(
                        arguments.exactly(3).value(0), arguments.observation(1), arguments.action(2));
            }
            default -> {
                return policy.action();
            }
        }
        return null;
    }

    private static Object transformation(Transformation transformation, String method, RequestArguments arguments) {
        return method.equals("transform")
                ? transformation.transform(arguments.exactly(2).space(0), arguments.value(1))
                : transformation.targetSpace(arguments.exactly(1).space(0));
    }
}
