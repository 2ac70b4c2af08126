/** Hosts resources: their names, their threads, and each client's requests and subscriptions. */
@NullMarked
package dev.yonder.env.server;

import org.jspecify.annotations.NullMarked;
