/** What the agent costs code that works on local objects, and a program's start. */
@NullMarked
package dev.yonder.bench.agent;

import org.jspecify.annotations.NullMarked;
