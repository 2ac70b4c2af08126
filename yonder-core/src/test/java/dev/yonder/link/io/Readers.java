package dev.yonder.link.io;

/** Lets tests of whole links do what only a reading thread may. */
public final class Readers {
    private Readers() {}

    public static void release(LinkReader reader) {
        reader.leave(/* returning= */ true);
    }
}
