/** Remote objects: proxies that do what the local object would. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.yonder {
    requires transitive dev.yonder.wire;
    requires transitive org.jspecify;
    requires dev.yonder.agent;
    requires jdk.management;
    requires jdk.net;
    requires jdk.unsupported;
    requires org.objenesis;
    requires static com.google.errorprone.annotations;
    requires static java.desktop;
    requires static java.logging;
    requires static java.rmi;
    requires static java.sql;
    requires static java.xml;
    requires static jdk.jfr;
    requires static org.objectweb.asm.tree.analysis; // The jar holds a relocated copy.

    exports dev.yonder;
    exports dev.yonder.api;
    exports dev.yonder.transport to
            dev.yonder.ws;
    exports dev.yonder.concurrent to
            dev.yonder.env;
    exports dev.yonder.dispatch to
            dev.yonder.env;
    exports dev.yonder.transport.socket to
            dev.yonder.ws;
    exports dev.yonder.link to
            dev.yonder.env;
    exports dev.yonder.link.calls to
            dev.yonder.env;
    exports dev.yonder.link.io to
            dev.yonder.env;
    exports dev.yonder.protocol to
            dev.yonder.env,
            dev.yonder.ws;

    uses dev.yonder.transport.Transport;
}
