/** The proxies of a server's resources, and the connection that they share. */
@NullMarked
package dev.yonder.env.client;

import org.jspecify.annotations.NullMarked;
