package dev.yonder.objects.convert;

import dev.yonder.api.RemoteObject;
import dev.yonder.api.YonderException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A peer's open file as each of Java's four kinds of stream. Like a {@code FileInputStream}, they keep nothing back, so
 * the file's position and contents are right whenever the peer looks at them.
 */
final class PeerFile {
    /** Keeps a large array from becoming a frame above the limit. */
    private static final int LONGEST_PIECE = 1 << 20;

    private final RemoteObject file;

    PeerFile(RemoteObject file) {
        this.file = file;
    }

    InputStream input() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, into.length);
                if (length == 0) {
                    return 0;
                }
                byte[] piece = ask(byte[].class, "read", Math.min(length, LONGEST_PIECE));
                System.arraycopy(piece, 0, into, offset, piece.length);
                return piece.length == 0 ? -1 : piece.length;
            }

            @Override
            public int available() throws IOException {
                return (int) Math.min(ask(Number.class, "available").longValue(), Integer.MAX_VALUE);
            }

            @Override
            public void close() throws IOException {
                call("close");
            }
        };
    }

    OutputStream output() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] from, int offset, int length) throws IOException {
                int end = Objects.checkFromIndexSize(offset, length, from.length) + length;
                for (int at = offset, count; at < end; at += count) {
                    count = Math.min(end - at, LONGEST_PIECE);
                    call("write", (Object) Arrays.copyOfRange(from, at, at + count));
                }
            }

            @Override
            public void flush() throws IOException {
                call("flush");
            }

            @Override
            public void close() throws IOException {
                call("close");
            }
        };
    }

    Reader reader() {
        return reader("read");
    }

    /** Its buffer grows only for a mark. */
    BufferedInputStream bufferedInput() {
        return new BufferedInputStream(input(), 1);
    }

    /** It reads no further ahead than the end of a line, so the lines that Java leaves are still in the file. */
    BufferedReader bufferedReader() {
        return new BufferedReader(reader("readline"));
    }

    /** The peer never sees this wrapper, and so could not flush it. */
    BufferedOutputStream bufferedOutput() {
        return new BufferedOutputStream(output(), 1) {
            @Override
            public synchronized void write(int value) throws IOException {
                out.write(value);
            }

            @Override
            public synchronized void write(byte[] from, int offset, int length) throws IOException {
                out.write(from, offset, length);
            }
        };
    }

    /** The same holds for this one. */
    BufferedWriter bufferedWriter() {
        Writer out = writer();
        return new BufferedWriter(out, 1) {
            @Override
            public void write(int value) throws IOException {
                out.write(value);
            }

            @Override
            public void write(char[] from, int offset, int length) throws IOException {
                out.write(from, offset, length);
            }

            @Override
            public void write(String text, int offset, int length) throws IOException {
                out.write(text, offset, length);
            }
        };
    }

    private Reader reader(String method) {
        return new Reader() {
            /** Python counts code points, each of which may be two chars. */
            private String piece = "";

            private int used;

            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, into.length);
                if (length > 0 && used == piece.length()) {
                    piece = ask(String.class, method, Math.min(length, LONGEST_PIECE));
                    used = 0;
                }
                int count = Math.min(length, piece.length() - used);
                piece.getChars(used, used + count, into, offset);
                used += count;
                return count == 0 && length > 0 ? -1 : count;
            }

            @Override
            public boolean ready() throws IOException {
                return used < piece.length() || ask(Number.class, "available").longValue() > 0;
            }

            @Override
            public void close() throws IOException {
                call("close");
            }
        };
    }

    Writer writer() {
        return new Writer() {
            /** The first half of a surrogate pair, which Python could not join with the second. */
            private String half = "";

            @Override
            public void write(char[] from, int offset, int length) throws IOException {
                int end = Objects.checkFromIndexSize(offset, length, from.length) + length;
                for (int at = offset, count; at < end; at += count) {
                    count = Math.min(end - at, LONGEST_PIECE);
                    String text = half + new String(from, at, count);
                    int whole = text.length() - (Character.isHighSurrogate(from[at + count - 1]) ? 1 : 0);
                    half = text.substring(whole);
                    call("write", text.substring(0, whole));
                }
            }

            @Override
            public void flush() throws IOException {
                call("flush");
            }

            @Override
            public void close() throws IOException {
                String rest = half;
                half = "";
                if (!rest.isEmpty()) {
                    call("write", rest);
                }
                call("close");
            }
        };
    }

    private <T> T ask(Class<T> result, String method, Object... arguments) throws IOException {
        Object answer = call(method, arguments);
        if (!result.isInstance(answer)) {
            throw new IOException("the file's " + method + " gave no " + result.getSimpleName());
        }
        return result.cast(answer);
    }

    /** The file's own {@code IOException} passes through, although the dynamic call does not declare it. */
    private @Nullable Object call(String method, Object... arguments) throws IOException {
        try {
            return file.call(method, arguments);
        } catch (YonderException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
