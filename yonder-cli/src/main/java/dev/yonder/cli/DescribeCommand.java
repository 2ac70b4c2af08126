package dev.yonder.cli;

import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.cli.output.Descriptions;
import dev.yonder.env.EnvClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "List a served object's members, or a UniEnv server's resources and spaces.",
        footerHeading = "%nExample:%n",
        footer = "  yonder describe tcp://127.0.0.1:7000")
final class DescribeCommand extends Subcommand {
    @Mixin
    ClientOptions client = new ClientOptions();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CLASS",
            description = "List this class's constructors and static members. The server must trust its peers.")
    @Nullable
    String className;

    @Override
    public void run() {
        if (className == null) {
            describeRoot();
            return;
        }
        try (Connection connection = client.connect()) {
            Descriptions.print(connection.type(className), out());
        }
    }

    private void describeRoot() {
        try (Connection connection = client.connect()) {
            Descriptions.print(connection.root(), out());
        } catch (RefusedException noObjects) {
            try (EnvClient envs = client.connectToEnvs()) {
                if (envs.names().isEmpty()) {
                    throw noObjects;
                }
                Descriptions.print(envs, out());
            }
        }
    }
}
