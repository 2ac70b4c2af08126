/** The Java agent that lets a proxy be an instance of its object's real class. Programs call none of it. */
@SuppressWarnings("module") // The module that it exports to is built after it.
module dev.yonder.agent {
    requires java.instrument;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;
    requires static org.objectweb.asm; // The jar holds a relocated copy.

    exports dev.yonder.agent to
            dev.yonder,
            java.instrument;
}
