/**
 * Proxy classes. A {@link dev.yonder.objects.subclass.SubclassProxy} is a generated subclass on which no constructor runs, so
 * its fields are empty; an audit of the bytecode makes sure that no code uses them.
 */
@NullMarked
package dev.yonder.objects.subclass;

import org.jspecify.annotations.NullMarked;
