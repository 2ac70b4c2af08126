package dev.yonder.cli;

import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.cli.output.Descriptions;
import dev.yonder.env.EnvClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "describe",
        description = "List a served object's members, or a UniEnv server's resources and spaces.",
        footerHeading = "%nExample:%n",
        footer = "  yonder describe tcp://127.0.0.1:7000")
final class DescribeCommand extends Subcommand {
    @Mixin
    ClientOptions client = new ClientOptions();

    @Override
    public void run() {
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
