/** Environments, worlds, nodes, policies and transformations, for peers in Java or in UniEnv's Python. */
module dev.yonder.env {
    requires transitive dev.yonder;
    requires static com.google.errorprone.annotations;
    requires static java.desktop;

    exports dev.yonder.env;

    uses dev.yonder.env.EnvBuilder;

    provides dev.yonder.env.EnvBuilder with
            dev.yonder.env.builder.DefaultEnvBuilder;
}
