/** Proxies, and what their methods do. */
@NullMarked
package dev.yonder.objects.proxy;

import org.jspecify.annotations.NullMarked;
