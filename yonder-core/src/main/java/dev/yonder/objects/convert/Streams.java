package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Which of Java's stream types a peer's open file can be. Its mode is Python's, such as {@code rb} or {@code rwt}. */
public final class Streams {
    private record Form(char direction, char content, Function<PeerFile, Object> open) {}

    private static final Map<Class<?>, Form> FORMS = Map.ofEntries(
            form(InputStream.class, "rb", PeerFile::input),
            form(BufferedInputStream.class, "rb", PeerFile::bufferedInput),
            form(DataInputStream.class, "rb", file -> new DataInputStream(file.input())),
            form(DataInput.class, "rb", file -> new DataInputStream(file.input())),
            form(ReadableByteChannel.class, "rb", file -> Channels.newChannel(file.input())),
            form(OutputStream.class, "wb", PeerFile::output),
            form(BufferedOutputStream.class, "wb", PeerFile::bufferedOutput),
            form(DataOutputStream.class, "wb", file -> new DataOutputStream(file.output())),
            form(DataOutput.class, "wb", file -> new DataOutputStream(file.output())),
            form(WritableByteChannel.class, "wb", file -> Channels.newChannel(file.output())),
            form(PrintStream.class, "wb", file -> new PrintStream(file.output())),
            form(Reader.class, "rt", PeerFile::reader),
            form(Readable.class, "rt", PeerFile::reader),
            form(BufferedReader.class, "rt", PeerFile::bufferedReader),
            form(Writer.class, "wt", PeerFile::writer),
            form(Appendable.class, "wt", PeerFile::writer),
            form(BufferedWriter.class, "wt", PeerFile::bufferedWriter),
            form(PrintWriter.class, "wt", file -> new PrintWriter(file.writer())));

    private Streams() {}

    /** Whether a file in some mode is a {@code declared}. */
    public static boolean isStream(Class<?> declared) {
        return FORMS.containsKey(declared);
    }

    /** Whether it is one of the four classes that a file is with nothing wrapped around it. */
    public static boolean isBasic(Class<?> type) {
        return type == InputStream.class || type == OutputStream.class || type == Reader.class || type == Writer.class;
    }

    public static boolean fits(String mode, Class<?> declared) {
        Form form = FORMS.get(declared);
        return form != null && mode.indexOf(form.direction) >= 0 && mode.indexOf(form.content) >= 0;
    }

    /** Returns a {@code declared}, which is a {@linkplain #isStream stream}, or refuses a file in the wrong mode. */
    public static Object open(RemoteObject file, String mode, Class<?> declared) {
        Form form = Objects.requireNonNull(FORMS.get(declared));
        if (!fits(mode, declared)) {
            throw new RefusedException("this file is no " + declared.getSimpleName() + "; open it in mode '"
                    + form.direction + (form.content == 'b' ? "b', or pass a BytesIO" : "', or pass a StringIO"));
        }
        return form.open.apply(new PeerFile(file));
    }

    private static Map.Entry<Class<?>, Form> form(Class<?> type, String mode, Function<PeerFile, Object> open) {
        return Map.entry(type, new Form(mode.charAt(0), mode.charAt(1), open));
    }
}
