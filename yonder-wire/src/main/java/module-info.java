/** Frames and values in the UniEnv wire format. */
module dev.yonder.wire {
    requires static transitive org.jspecify;
    requires static java.desktop;
    requires static org.lz4.java;
    requires tools.jackson.core;

    exports dev.yonder.wire;
    exports dev.yonder.wire.space;
    exports dev.yonder.wire.value;
}
