package dev.yonder.wire;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What two peers have agreed that frames may hold: limits, extension tags and the document format. Limits bind the
 * writer as they bind the reader, so a value that would be refused is never sent. Instances are immutable.
 */
public final class Dialect {
    /** The format as UniEnv defines it: its limits, JSON only, no extension tags. */
    public static final Dialect UNIENV = new Dialect(new DialectFields());

    private static final Set<String> BUILT_IN_TAGS = Set.of("tuple", "dict", "float", "bytes", "nd", "space", "graph");

    /** Never changed once a dialect holds it; the final field publishes it safely. */
    private final DialectFields settings;

    private Dialect(DialectFields settings) {
        this.settings = settings;
    }

    /** Returns the most bytes in a frame, counting its header and what its compressed arrays expand to. */
    public long maxFrameSize() {
        return settings.maxFrameSize;
    }

    /** Returns this dialect with another {@link #maxFrameSize}. The default is 256 MiB. */
    public Dialect withMaxFrameSize(long bytes) {
        DialectFields next = settings.copy();
        next.maxFrameSize = inRange("maxFrameSize", bytes, Header.PREFIX_SIZE + 1, Long.MAX_VALUE);
        return new Dialect(next);
    }

    /** Returns the most levels of lists, objects and tagged values. */
    public int maxDepth() {
        return settings.maxDepth;
    }

    /** Returns this dialect with another {@link #maxDepth}: 64 by default, and at most 512 to spare the stack. */
    public Dialect withMaxDepth(int levels) {
        DialectFields next = settings.copy();
        next.maxDepth = (int) inRange("maxDepth", levels, 0, 512);
        return new Dialect(next);
    }

    /** Returns the most buffers in a frame. */
    public int maxBuffers() {
        return settings.maxBuffers;
    }

    /** Returns this dialect with another {@link #maxBuffers}. The default is 65,536. */
    public Dialect withMaxBuffers(int buffers) {
        DialectFields next = settings.copy();
        next.maxBuffers = (int) inRange("maxBuffers", buffers, 0, 1 << 24);
        return new Dialect(next);
    }

    /**
     * Returns the most values in a frame, keys included. An array is one value, plus the product of its non-zero axes
     * if it is empty: such an array takes no bytes, yet a loop over its axes takes time.
     */
    public long maxElements() {
        return settings.maxElements;
    }

    /** Returns this dialect with another {@link #maxElements}. The default is 2<sup>32</sup>. */
    public Dialect withMaxElements(long elements) {
        DialectFields next = settings.copy();
        next.maxElements = inRange("maxElements", elements, 1, Long.MAX_VALUE);
        return new Dialect(next);
    }

    /** Returns the most characters in a number's decimal form, not counting its sign. */
    public int maxNumberLength() {
        return settings.maxNumberLength;
    }

    /** Returns this dialect with another {@link #maxNumberLength}: 4,300 by default, and 24 to fit any double. */
    public Dialect withMaxNumberLength(int digits) {
        DialectFields next = settings.copy();
        next.maxNumberLength = (int) inRange("maxNumberLength", digits, 24, 1 << 28);
        return new Dialect(next);
    }

    /** Returns the names of the extension tags. */
    public List<String> tags() {
        return settings.tags;
    }

    /**
     * Returns this dialect with these extension tags in place of its own. BinaryMarkers documents carry a tag's index, so
     * both peers must list the same names in the same order.
     */
    public Dialect withTags(List<String> names, TagResolver resolver) {
        DialectFields next = settings.copy();
        next.tags = List.copyOf(names);
        next.resolver = Objects.requireNonNull(resolver);
        next.tagIndices = new HashMap<>();
        for (String name : next.tags) {
            if (BUILT_IN_TAGS.contains(name) || next.tagIndices.put(name, next.tagIndices.size()) != null) {
                throw new IllegalArgumentException("the tag " + name + " is built in or listed twice");
            }
        }
        return new Dialect(next);
    }

    /** Returns the format in which documents are written. */
    public DocumentFormat documents() {
        return settings.documents;
    }

    /** Returns this dialect writing another format. JSON is always read, and binary unless this format is JSON. */
    public Dialect withDocuments(DocumentFormat format) {
        DialectFields next = settings.copy();
        next.documents = Objects.requireNonNull(format);
        return new Dialect(next);
    }

    /** Returns the backend whose type arrays arrive as. */
    public ArrayBackend backend() {
        return settings.backend;
    }

    /** Returns the device on which arrays arrive, or null for the backend's default. */
    public @Nullable String device() {
        return settings.device;
    }

    /** Returns this dialect with arrays arriving as this backend's type, which can then also be sent. */
    public Dialect withBackend(ArrayBackend backend, @Nullable String device) {
        backend.checkDevice(device);
        DialectFields next = settings.copy();
        next.backend = backend;
        next.device = device;
        return new Dialect(next);
    }

    /** Tells whether compressed arrays are read. */
    public boolean readsCompressedArrays() {
        return settings.readsCompressedArrays;
    }

    /** Returns this dialect reading compressed arrays, as by default, or refusing them. It can always write them. */
    public Dialect withCompressedArrays(boolean read) {
        DialectFields next = settings.copy();
        next.readsCompressedArrays = read;
        return new Dialect(next);
    }

    /** The index of an extension tag, or -1. */
    int indexOfTag(String name) {
        Integer index = settings.tagIndices.get(name);
        return index == null ? -1 : index;
    }

    @Nullable
    Object resolve(int tagIndex, @Nullable Object value) {
        return Objects.requireNonNull(settings.resolver).resolve(settings.tags.get(tagIndex), value);
    }

    private static long inRange(String setting, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(setting + " must be from " + min + " to " + max + ", not " + value);
        }
        return value;
    }

    private static final class DialectFields implements Cloneable {
        long maxFrameSize = 256L << 20;
        int maxDepth = 64;
        int maxBuffers = 65_536;
        long maxElements = 1L << 32;
        int maxNumberLength = 4_300;
        List<String> tags = List.of();
        Map<String, Integer> tagIndices = Map.of();

        @Nullable
        TagResolver resolver;

        DocumentFormat documents = DocumentFormat.JSON;
        ArrayBackend backend = ArrayBackend.heap();

        @Nullable
        String device;

        boolean readsCompressedArrays = true;

        DialectFields copy() {
            try {
                return (DialectFields) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
