package dev.yonder.objects.stranger;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Exceptions in a package that no signature names. */
public final class StrangeExceptions {
    /** The simple names of the classes below whose static initializers have run. */
    public static final Set<String> INITIALIZED = ConcurrentHashMap.newKeySet();

    private StrangeExceptions() {}

    public enum Code {
        BUSY
    }

    public record Detail(Code code, List<Detail> causes) {}

    public record Wrapper(Harmless content) {}

    public static final class Rejected extends IllegalStateException {
        public final int status = Integer.parseInt("409");
        public final Code code = Code.BUSY;
        public final List<Detail> details = new ArrayList<>(List.of(new Detail(Code.BUSY, List.of())));
    }

    public static final class Harmless {
        static {
            INITIALIZED.add("Harmless");
        }
    }

    public enum Mode {
        ON;

        static {
            INITIALIZED.add("Mode");
        }
    }

    public static final class WithMode extends RuntimeException {
        public Mode mode;
        public WithMode next;
        public List<Mode> others;
        public Wrapper wrapper;
    }
}
