package dev.yonder.wire.space;

import java.util.Map;

/** A space that is already a document. It is written as a {@code space} tag, and so arrives as a {@link Space}. */
public record SpaceJson(Map<String, ?> document) {
    /** Checks that the document describes a space. It is not copied, and must not change afterwards. */
    public SpaceJson {
        Space.fromDocument(document);
    }
}
