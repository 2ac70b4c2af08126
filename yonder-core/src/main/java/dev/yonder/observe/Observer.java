package dev.yonder.observe;

import dev.yonder.api.Interceptor;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** All that looks at one endpoint's calls. While nothing does, a call only asks {@link #isOn}. */
public final class Observer {
    private static final boolean HAS_RECORDER =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private final List<Interceptor> always;

    /** With no {@code logLevel}, the system property decides. */
    public Observer(List<Interceptor> interceptors, @Nullable Level logLevel) {
        List<Interceptor> all = new ArrayList<>(interceptors);
        // Merely asking for a logger takes a cold JVM tens of milliseconds, so the log has a switch of its own.
        String property = System.getProperty(CallLog.PROPERTY);
        if (logLevel != null || property != null) {
            CallLog.addTo(all, logLevel != null ? logLevel.name() : String.valueOf(property));
        }
        this.always = List.copyOf(all);
    }

    public boolean isOn() {
        return !always.isEmpty() || isRecording();
    }

    /** From the outermost in. The log and the recorder are outside, so that they see a refusal too. */
    List<Interceptor> interceptors() {
        if (!isRecording()) {
            return always;
        }
        List<Interceptor> all = new ArrayList<>(always);
        all.add(0, CallEvent::record);
        return all;
    }

    /** Loading an event's class would start the recorder's machinery, so that waits until somebody else has. */
    private static boolean isRecording() {
        return HAS_RECORDER && FlightRecorder.isInitialized() && CallEvent.isWanted();
    }
}
