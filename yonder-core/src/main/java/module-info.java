/** Remote objects: proxies that do what the local object would. */
module dev.yonder {
    requires transitive dev.yonder.wire;
    requires transitive org.jspecify;
    requires jdk.unsupported;
    requires net.bytebuddy;
    requires org.objenesis;
    requires static com.google.errorprone.annotations;
    requires static java.sql;

    exports dev.yonder;
    exports dev.yonder.api;
    exports dev.yonder.link to
            dev.yonder.env;

    uses dev.yonder.transport.Transport;
}
