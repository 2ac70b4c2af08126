/** On which thread, and in what order, a call runs. */
@NullMarked
package dev.yonder.dispatch;

import org.jspecify.annotations.NullMarked;
