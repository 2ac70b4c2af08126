package dev.yonder.cli.call;

import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;

/** A member as the user named it, and the remote object or class that has it. */
public record Target(RemoteObject object, String member) {
    /** Reads {@code MEMBER}, which is the root's, or {@code CLASS.MEMBER}. Either may end in parameter types. */
    public static Target of(Connection connection, RemoteObject root, String word) {
        int dot = word.replaceFirst("\\(.*", "").lastIndexOf('.');
        return dot < 0
                ? new Target(root, word)
                : new Target(connection.type(word.substring(0, dot)), word.substring(dot + 1));
    }
}
