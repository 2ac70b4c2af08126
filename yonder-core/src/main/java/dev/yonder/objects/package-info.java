/** Objects over a link: boxing, reference tables, proxies and the serving of calls. */
@NullMarked
package dev.yonder.objects;

import org.jspecify.annotations.NullMarked;
