package dev.yonder.bench.child;

/** A process that keeps two threads busy. */
public final class Busy {
    private Busy() {}

    /** Spins until the harness ends this process. */
    public static void main(String[] arguments) {
        new Thread(Busy::spin).start();
        new Thread(Busy::spin).start();
        new Commands().serve("ready");
    }

    private static void spin() {
        while (!Thread.interrupted()) {
            // No onSpinWait: a hypervisor takes the core from a guest that pauses in a loop.
        }
    }
}
