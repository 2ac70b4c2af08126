package dev.yonder.cli;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.load.ServedClass;
import dev.yonder.cli.output.Descriptions;
import dev.yonder.cli.survey.Crossings;
import dev.yonder.env.EnvClient;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = {
            "List a served object's members, or a UniEnv server's resources and spaces.",
            "Given a class in place of an address, report how each type in its API will cross."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  yonder describe tcp://127.0.0.1:7000", "  yonder describe com.example.Shop --class-path 'lib/*'"})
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

    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "For a class: directories and jars, as for java. Default: the current directory.")
    List<String> classPath = new ArrayList<>();

    @Option(names = "--trust-peers", description = "For a class: report on trusted peers, such as workers.")
    boolean trustsPeers;

    @Option(names = "--by-value", paramLabel = "PACKAGE", description = "For a class: a package that is copied.")
    List<String> byValue = new ArrayList<>();

    @Override
    public void run() {
        if (!client.address.contains(":") || client.address.endsWith(".java")) {
            describeApi();
            return;
        }
        if (className == null) {
            describeRoot();
            return;
        }
        try (Connection connection = client.connect()) {
            Descriptions.print(connection.type(className), out());
        }
    }

    private void describeApi() {
        YonderBuilder builder = trustsPeers ? Yonder.builder().trustPeers() : Yonder.builder();
        byValue.forEach(builder::byValue);
        if (className != null) {
            throw Problem.usage("Give one class, or an address such as tcp://127.0.0.1:7000 and a class");
        }
        Crossings.print(builder.describe(ServedClass.find(client.address, classPath)), out());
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
