/**
 * WebSocket, with one frame in each binary message. Netty's codecs speak the protocol, but on the link's own threads
 * and sockets: there is no event loop, and so no hand-over and no queue between threads.
 */
@NullMarked
package dev.yonder.ws;

import org.jspecify.annotations.NullMarked;
