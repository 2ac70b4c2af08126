/** One service, written for each library as its documentation advises. */
@NullMarked
package dev.yonder.bench.calls.peers;

import org.jspecify.annotations.NullMarked;
