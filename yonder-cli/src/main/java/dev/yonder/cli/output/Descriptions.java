package dev.yonder.cli.output;

import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Env;
import dev.yonder.env.EnvClient;
import dev.yonder.env.Node;
import dev.yonder.env.Policy;
import dev.yonder.env.Resource;
import dev.yonder.env.World;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.space.Space;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Shows what a server offers. */
public final class Descriptions {
    private Descriptions() {}

    /** Fields, then methods by name, without those that every object has. */
    public static List<Member> members(RemoteObject object) {
        return object.members().stream()
                .filter(member -> !member.declaration()
                        .matches("(int hashCode|String toString)\\(\\)|boolean equals\\(Object( \\w+)?\\)"))
                .sorted(Comparator.comparing((Member member) -> member.kind() != Member.Kind.FIELD)
                        .thenComparing(Member::name)
                        .thenComparing(Member::declaration))
                .toList();
    }

    public static void print(RemoteObject object, PrintWriter out) {
        out.println(PeerText.printable(object.typeName()));
        members(object).forEach(member -> out.println("  " + PeerText.printable(member.declaration())));
    }

    public static void print(EnvClient envs, PrintWriter out) {
        for (String name : new TreeSet<>(envs.names())) {
            Resource resource = envs.resource(name);
            out.println(PeerText.printable(name) + ": " + kind(resource));
            print("observation", resource.observationSpace(), out);
            print("action", resource.actionSpace(), out);
            print("context", resource.contextSpace(), out);
        }
    }

    private static void print(String role, @Nullable Space space, PrintWriter out) {
        if (space != null) {
            out.printf("  %-12s %s%n", role, PeerText.printable(space));
        }
    }

    private static String kind(Resource resource) {
        if (resource instanceof BatchEnv<?, ?> batch) {
            return "batch of " + batch.batchSize() + " envs";
        } else if (resource instanceof Env) {
            return "env";
        } else if (resource instanceof World) {
            return "world";
        } else if (resource instanceof Node) {
            return "node";
        }
        return resource instanceof Policy ? "policy" : "transformation";
    }
}
