/** Proxies under the agent: blank instances, whose methods and fields it redirects to a handler. */
@NullMarked
package dev.yonder.objects.blank;

import org.jspecify.annotations.NullMarked;
