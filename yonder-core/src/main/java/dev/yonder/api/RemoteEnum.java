package dev.yonder.api;

/**
 * Stands in for a constant whose enum is not known here. Sent to a peer that knows it, it is that constant again.
 *
 * @param typeName the binary name of the enum
 * @param name the constant's name
 */
public record RemoteEnum(String typeName, String name) {
    @Override
    public String toString() {
        return name;
    }
}
