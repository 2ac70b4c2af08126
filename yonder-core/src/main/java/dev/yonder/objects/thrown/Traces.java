package dev.yonder.objects.thrown;

import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Joins the trace of an exception from a peer to that of the call that receives it. */
final class Traces {
    private static final String MARKER = "--- remote call ---";
    private static final int MAX_PEER = 200;
    private static final String[] INTERNAL = {
        "dev.yonder.objects.",
        "dev.yonder.observe.",
        "dev.yonder.link.",
        "dev.yonder.dispatch.",
        "dev.yonder.transport."
    };
    private static final String[] REFLECTION = {"jdk.internal.reflect.", "java.lang.reflect.", "java.lang.invoke."};
    private static final String[] JDK = {"java.", "jdk.internal.", "sun."};

    private Traces() {}

    static void join(Throwable remote, String peer) {
        StackTraceElement[] original = remote.getStackTrace();
        int serving = original.length - servedEnd(original);
        List<StackTraceElement> tail = new ArrayList<>();
        tail.add(new StackTraceElement(
                MARKER,
                "to",
                PeerText.printable(peer, MAX_PEER).replace('(', '[').replace(')', ']'),
                -1));
        StackTraceElement[] local = new Throwable().getStackTrace();
        tail.addAll(Arrays.asList(local).subList(callerStart(local), local.length));

        // Causes from the same call get the same tail, so that a printed trace still folds it into "... 12 more".
        for (Throwable thrown : family(remote)) {
            StackTraceElement[] frames = thrown.getStackTrace();
            if (commonEnd(frames, original) >= Math.max(serving, Math.min(original.length, 1))) {
                List<StackTraceElement> joined =
                        new ArrayList<>(Arrays.asList(frames).subList(0, frames.length - serving));
                joined.addAll(tail);
                thrown.setStackTrace(joined.toArray(new StackTraceElement[0]));
            }
        }
    }

    /** Returns how many frames the two traces have in common at their ends. */
    static int commonEnd(StackTraceElement[] one, StackTraceElement[] other) {
        int common = 0;
        while (common < Math.min(one.length, other.length)
                && one[one.length - 1 - common].equals(other[other.length - 1 - common])) {
            common++;
        }
        return common;
    }

    /** Returns a remark of ours, in the form of an exception without frames. */
    static Throwable note(String text) {
        Throwable note = new RuntimeException(text);
        note.setStackTrace(new StackTraceElement[0]);
        return note;
    }

    /** Returns the index just past the served method. Frames of earlier hops, and ours that threw, come before it. */
    private static int servedEnd(StackTraceElement[] frames) {
        int start = frames.length;
        while (start > 0 && !frames[start - 1].getClassName().equals(MARKER)) {
            start--;
        }
        while (start < frames.length && isIn(frames[start], INTERNAL)) {
            start++;
        }
        int end = start;
        while (end < frames.length && !isIn(frames[end], INTERNAL)) {
            end++;
        }
        while (end < frames.length && end > start && isIn(frames[end - 1], REFLECTION)) {
            end--;
        }
        return end;
    }

    /** Returns the index of the proxy's frame: the first past ours and those of the JDK between them. */
    private static int callerStart(StackTraceElement[] frames) {
        int start = 0;
        for (int i = 0; i < frames.length; i++) {
            if (isIn(frames[i], INTERNAL)) {
                start = i + 1;
            } else if (!isIn(frames[i], JDK)) {
                break;
            }
        }
        return start;
    }

    private static List<Throwable> family(Throwable first) {
        List<Throwable> family = new ArrayList<>(List.of(first));
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(first);
        for (int i = 0; i < Math.min(family.size(), TableLimits.EXCEPTIONS); i++) {
            List<Throwable> relatives =
                    new ArrayList<>(Arrays.asList(family.get(i).getSuppressed()));
            relatives.add(family.get(i).getCause());
            for (Throwable relative : relatives) {
                if (relative != null && seen.add(relative)) {
                    family.add(relative);
                }
            }
        }
        return family;
    }

    private static boolean isIn(StackTraceElement frame, String[] packages) {
        for (String prefix : packages) {
            if (frame.getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
