package dev.yonder.wire.compress;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Checks a peer's JPEG file before a decoder sees it. */
final class JpegFile {
    private static final int START_OF_IMAGE = 0xD8;
    private static final int END_OF_IMAGE = 0xD9;
    private static final int START_OF_SCAN = 0xDA;
    private static final int JFIF = 0xE0;
    private static final int ADOBE = 0xEE;

    /** Each scan is a pass over the whole image, however few its bytes. Progressive files have about ten. */
    private static final int MAX_SCANS = 64;

    private JpegFile() {}

    /**
     * Returns the file without its metadata, once it proves whole and of the expected size. ImageIO would apply a
     * colour profile, which UniEnv's decoders ignore.
     */
    static byte[] checked(byte[] file, ImageLayout expected) {
        if (marker(file, 0) != START_OF_IMAGE) {
            throw new IllegalArgumentException("a jpeg blob is no JPEG file");
        }
        ByteArrayOutputStream kept = new ByteArrayOutputStream(file.length);
        kept.write(file, 0, 2);
        int frames = 0;
        int scans = 0;
        int at = 2;
        for (int marker = marker(file, at); marker != END_OF_IMAGE; marker = marker(file, at)) {
            if (marker == 0xFF) {
                at++;
                continue;
            }
            if (marker < 0xC0 || (marker >= 0xD0 && marker <= START_OF_IMAGE)) {
                throw new IllegalArgumentException("a JPEG file is corrupt at byte " + at);
            }
            int end = at + 2 + unsignedShort(file, at + 2);
            if (isStartOfFrame(marker)) {
                checkSize(file, at, expected);
                frames++;
            } else if (marker == START_OF_SCAN) {
                end = endOfScan(file, end);
                scans++;
            }
            unsignedByte(file, end - 1);
            if (marker <= JFIF || marker == ADOBE) {
                kept.write(file, at, end - at);
            }
            at = end;
        }
        if (frames != 1 || scans < 1 || scans > MAX_SCANS) {
            throw new IllegalArgumentException("a JPEG file has " + frames + " frames and " + scans
                    + " scans; it needs 1 and from 1 to " + MAX_SCANS);
        }
        kept.write(file, at, 2);
        return kept.toByteArray();
    }

    private static boolean isStartOfFrame(int marker) {
        return marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    }

    private static void checkSize(byte[] file, int at, ImageLayout expected) {
        int[] actual = {unsignedShort(file, at + 5), unsignedShort(file, at + 7), unsignedByte(file, at + 9)};
        int[] declared = {expected.height(), expected.width(), expected.channels()};
        if (!Arrays.equals(actual, declared)) {
            throw new IllegalArgumentException("a JPEG file's height, width and channels are " + Arrays.toString(actual)
                    + ", but its array's are " + Arrays.toString(declared));
        }
    }

    /** Coded data runs up to the first marker other than a stuffed zero or a restart. */
    private static int endOfScan(byte[] file, int start) {
        int at = start;
        while (unsignedByte(file, at) != 0xFF
                || marker(file, at) == 0
                || marker(file, at) == 0xFF
                || (marker(file, at) & 0xF8) == 0xD0) {
            at++;
        }
        return at;
    }

    /** The code of the marker at this byte, or -1. */
    private static int marker(byte[] file, int at) {
        return unsignedByte(file, at) == 0xFF ? unsignedByte(file, at + 1) : -1;
    }

    private static int unsignedShort(byte[] file, int at) {
        return unsignedByte(file, at) << 8 | unsignedByte(file, at + 1);
    }

    private static int unsignedByte(byte[] file, int at) {
        if (at < 0 || at >= file.length) {
            throw new IllegalArgumentException("a JPEG file is cut short after " + file.length + " bytes");
        }
        return file[at] & 0xFF;
    }
}
