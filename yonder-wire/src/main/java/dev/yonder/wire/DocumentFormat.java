package dev.yonder.wire;

/** How the document part of a frame is written. */
public enum DocumentFormat {
    /** JSON text, which every peer reads. */
    JSON,
    /** A compact encoding between Java peers. A dialect that writes it reads JSON too. */
    BINARY
}
