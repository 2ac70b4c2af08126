package dev.yonder.trials;

import java.util.function.IntSupplier;

/** Makes and takes objects that are large behind a small proxy. Python serves it too. */
public interface Store {
    IntSupplier make(int bytes);

    /** Returns a small object, and leaves so many bytes of garbage. */
    IntSupplier makeWithGarbage(int bytes);

    IntSupplier makeDirect(int bytes);

    /** Returns a small object, and keeps so much memory for good. */
    IntSupplier makeAndGrow(int mebibytes);

    int weigh(IntSupplier parcel);

    void discard(IntSupplier parcel);
}
