/** What peers say to each other: messages, names, tokens. docs/protocol.md is the authority. */
@NullMarked
package dev.yonder.protocol;

import org.jspecify.annotations.NullMarked;
