package dev.yonder.wire;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the document part of a frame is written: in a built-in format, or by a {@link DocumentCodec}. */
public final class DocumentFormat {
    /** JSON text, which every peer reads. */
    public static final DocumentFormat JSON = new DocumentFormat("json", null);

    /** A compact encoding between Java peers. A dialect that writes it reads JSON too. */
    public static final DocumentFormat BINARY = new DocumentFormat("binary", null);

    private final String name;
    private final @Nullable DocumentCodec codec;

    private DocumentFormat(String name, @Nullable DocumentCodec codec) {
        this.name = name;
        this.codec = codec;
    }

    /**
     * Returns the format that a codec writes. Two peers use it if both know it by this name. A dialect that writes it
     * also reads both built-in formats.
     *
     * @throws IllegalArgumentException if the name is that of a built-in format
     */
    public static DocumentFormat of(String name, DocumentCodec codec) {
        if (name.equals(JSON.name) || name.equals(BINARY.name)) {
            throw new IllegalArgumentException("the document format " + name + " is built in; choose another name");
        }
        return new DocumentFormat(name, Objects.requireNonNull(codec));
    }

    /** Returns the name by which peers agree on this format. */
    public String name() {
        return name;
    }

    /** Returns the codec, or null for a built-in format. */
    @Nullable
    DocumentCodec codec() {
        return codec;
    }

    @Override
    public String toString() {
        return name;
    }
}
