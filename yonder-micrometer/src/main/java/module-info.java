/** Calls as Micrometer observations, so that metrics and traces cross the connection. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer has names but no descriptors.
module dev.yonder.micrometer {
    requires transitive dev.yonder;
    requires transitive micrometer.observation;
    requires micrometer.commons;

    exports dev.yonder.micrometer;
}
