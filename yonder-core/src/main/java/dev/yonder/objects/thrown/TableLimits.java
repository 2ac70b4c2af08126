package dev.yonder.objects.thrown;

/** What one table of exceptions may hold. A writer leaves out the excess and says so; a reader refuses it. */
final class TableLimits {
    static final int EXCEPTIONS = 16_384;
    static final int SUPERCLASSES = 64;

    /** The class names that are looked up for one table. An exception that needs more gets a stand-in. */
    static final int CLASSES = 1_024;

    static final int FRAMES_EACH = 4_096;
    static final int FRAMES = 2_000_000;

    /** Once messages have used this many characters, each further one is cut to {@link #SHORT_MESSAGE}. */
    static final int MESSAGE_TEXT = 2_000_000;

    static final int SHORT_MESSAGE = 64;

    /** The most that a writer's messages and details come to, with the remarks on those it cut. */
    static final int MESSAGE_TEXT_READ = MESSAGE_TEXT + EXCEPTIONS * 2 * (SHORT_MESSAGE + 40);

    /** The work, counted in characters, that one table may waste on attempts that come out wrong. */
    static final int WASTE = 8_000_000;

    static final int WASTE_PER_ATTEMPT = 64;

    private TableLimits() {}
}
