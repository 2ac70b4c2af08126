package dev.yonder.transport.shm;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/**
 * Jazzer's target for the shared-memory ring. An input is a schedule of writes, reads, sleeps, shortages of memory and stores of nonsense
 * into the control words. Until the first such store every byte arrives in order and no sleeper is forgotten; after it,
 * the only failure is a {@link ProtocolException}.
 */
public final class RingFuzzer {
    private static final int[] WORDS = {Ring.TAIL, Ring.ORIGIN, Ring.HEAD, Ring.READER_TICKET, Ring.WRITER_TICKET};
    private static final long[] BASES = {0, Ring.CAPACITY, -Ring.CAPACITY, 1L << 31, 1L << 32, Long.MAX_VALUE};
    private static final int STEP_SIZE = 4;

    /** The stream repeats with this period, a prime, so that a byte from the wrong lap shows. */
    private static final int PERIOD = 65_521;

    private static final byte[] STREAM = stream();
    private static final ByteBuffer CONTROL = ByteBuffer.allocateDirect(Ring.CONTROL_SIZE);
    private static final ByteBuffer DATA = ByteBuffer.allocateDirect(Ring.CAPACITY);

    private final Ring ring = new Ring(CONTROL, DATA);
    private final RingWriter writer =
            new RingWriter(ring, this::checkReserved, this::reserve, () -> readerSleeps = false);
    private final RingReader reader = new RingReader(ring, (from, to) -> {}, () -> writerSleeps = false);
    private boolean readerSleeps;
    private boolean writerSleeps;
    private boolean corrupted;
    private boolean memoryIsFull;
    private int reserved = Ring.FIRST_RESERVED;
    private long tickets;
    private long written;
    private long read;

    private RingFuzzer() {
        Arrays.stream(WORDS).forEach(word -> ring.set(word, 0));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        RingFuzzer run = new RingFuzzer();
        ByteBuffer steps = ByteBuffer.wrap(input, 0, Math.min(input.length, 64 * STEP_SIZE));
        try {
            while (steps.remaining() >= STEP_SIZE) {
                run.step(steps.get() & 0xFF, steps.get() & 0xFF, steps.getShort());
            }
            run.read(Ring.CAPACITY);
            run.check(run.read == run.written, "bytes were lost");
        } catch (ProtocolException refusal) {
            run.check(false, refusal.getMessage());
        }
    }

    private void step(int kind, int detail, short number) throws IOException {
        int size = (number & 0xFFFF) << 5 >> (detail % 20);
        switch (kind % 16) {
            case 0 -> {
                int word = WORDS[detail % WORDS.length];
                long near = kind < 128 ? ring.get(word) : 0;
                ring.set(word, near + BASES[detail / WORDS.length % BASES.length] + number);
                corrupted = true;
            }
            case 1 -> reader.giveBackConsumed();
            case 2, 3 -> {
                reader.giveBackConsumed();
                ring.set(Ring.READER_TICKET, ++tickets);
                readerSleeps = ring.get(Ring.TAIL) == reader.head();
            }
            case 4, 5 -> {
                ring.set(Ring.WRITER_TICKET, ++tickets);
                writerSleeps = writer.loadRoom() == 0;
            }
            case 15 -> memoryIsFull = detail % 2 == 0;
            case 6, 7, 8, 9, 10 -> write(size);
            default -> read(size);
        }
        check(!readerSleeps || read == written, "the reader sleeps with bytes waiting");
        check(!writerSleeps || reader.head() < written, "the writer sleeps with the ring empty");
        check(!reader.hasBuffered() || read < written, "the reader claims bytes that nobody wrote");
    }

    private void write(int size) throws IOException {
        long end = written + size;
        boolean hasRoom;
        do {
            ByteBuffer room = writer.writable();
            int count = (int) Math.min(end - written, room.remaining());
            room.put(STREAM, (int) (written % PERIOD), count);
            written += count;
            hasRoom = writer.flush();
            long unread = written - reader.head();
            boolean mustWait = unread == Ring.CAPACITY;
            boolean mayWait = mustWait || (memoryIsFull && reserved < Ring.CAPACITY && unread > 0);
            check(hasRoom ? !mustWait : mayWait, "the writer is wrong about its room");
        } while (hasRoom && written < end);
    }

    private boolean reserve(int from, int to) {
        check(from == reserved, "the writer reserves the wrong range");
        reserved = memoryIsFull ? reserved : to;
        return !memoryIsFull;
    }

    private void checkReserved(int from, int to) {
        check(to <= reserved, "the writer touched memory that was not reserved");
    }

    private void read(int size) throws IOException {
        for (long end = read + size; read < end; ) {
            ByteBuffer bytes = reader.readable();
            int count = (int) Math.min(end - read, bytes.remaining());
            if (count == 0) {
                check(read == written, "the reader sees nothing with bytes waiting");
                return;
            }
            ByteBuffer expected = ByteBuffer.wrap(STREAM, (int) (read % PERIOD), count);
            check(bytes.slice(bytes.position(), count).equals(expected), "wrong bytes arrived");
            bytes.position(bytes.position() + count);
            read += count;
        }
    }

    private void check(boolean holds, String otherwise) {
        if (!holds && !corrupted) {
            throw new AssertionError(otherwise + ", with " + written + " written and " + read + " read");
        }
    }

    /** Long enough to hold any window, from any offset in the period. */
    private static byte[] stream() {
        byte[] bytes = new byte[PERIOD + Ring.CAPACITY];
        new Random(1).nextBytes(bytes);
        for (int i = PERIOD; i < bytes.length; i++) {
            bytes[i] = bytes[i - PERIOD];
        }
        return bytes;
    }
}
