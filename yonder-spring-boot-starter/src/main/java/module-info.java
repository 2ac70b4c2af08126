/** Serves Spring beans and injects proxies, from properties. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Spring has names but no descriptors.
open module dev.yonder.spring {
    requires transitive dev.yonder;
    requires transitive spring.boot.autoconfigure;
    requires transitive spring.context;
    requires spring.beans;
    requires spring.boot;
    requires spring.core;

    exports dev.yonder.spring;
}
