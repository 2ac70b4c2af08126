package dev.yonder.cli.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** NumPy's file of one array: magic, version, the header's length, a Python dict as the header, then the elements. */
public final class Npy {
    private static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);
    private static final int ALIGNMENT = 64;

    private Npy() {}

    public static boolean hasMagic(byte[] file) {
        return file.length >= MAGIC.length && Arrays.equals(file, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    public static NdArray read(byte[] file) throws IOException {
        if (!hasMagic(file)) {
            throw new IOException("it does not start as a .npy file does; write it with numpy.save");
        }
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length);
        String header = header(bytes);
        String descr = field(header, "descr", "['\"]([^'\"]*)['\"]|(?=\\[)");
        DType dtype = dtype(descr);
        boolean columnMajor = field(header, "fortran_order", "(True|False)").equals("True");
        long[] shape = shape(field(header, "shape", "\\(([\\d\\s,L]*)\\)"));

        double expected = Arrays.stream(shape).asDoubleStream().reduce(dtype.itemSize(), (a, b) -> a * b);
        if (expected != bytes.remaining()) {
            throw new IOException(String.format(
                    "shape %s of %s takes %.0f bytes, but it has %d",
                    Arrays.toString(shape), dtype.numpyName(), expected, bytes.remaining()));
        }
        ByteBuffer elements = columnMajor ? rowMajor(bytes.slice(), shape, dtype.itemSize()) : bytes.slice();
        return NdArray.wrap(
                dtype, elements.order(descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN), shape);
    }

    /** Saves a method's result, which is an array of any kind or nested lists of numbers. */
    public static void save(@Nullable Object result, Path file) {
        NdArray array;
        try {
            array = NdArrays.ofNested(result);
        } catch (IllegalArgumentException e) {
            throw new Problem(Exit.MAY_HAVE_RUN, "The call ran, but its result cannot be saved: " + e.getMessage(), e);
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(preamble(array));
            Channels.newChannel(out).write(array.toByteBuffer());
        } catch (IOException e) {
            String sentence = Problem.file("write " + file, e).getMessage();
            throw new Problem(Exit.MAY_HAVE_RUN, sentence + "; the call has run", e);
        }
    }

    private static byte[] preamble(NdArray array) {
        char order = array.dtype().itemSize() == 1 ? '|' : array.order() == ByteOrder.BIG_ENDIAN ? '>' : '<';
        String shape = Arrays.stream(array.shape())
                .mapToObj(Long::toString)
                .collect(joining(", ", "(", array.rank() == 1 ? ",)" : ")"));
        String dict =
                "{'descr': '" + order + array.dtype().code() + "', 'fortran_order': False, 'shape': " + shape + ", }";
        int prefix = MAGIC.length + 4;
        String header = dict + " ".repeat(Math.floorMod(-(prefix + dict.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(prefix + header.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) header.length())
                .put(header.getBytes(ISO_8859_1))
                .array();
    }

    /** Version 1 has a length of two bytes and the others of four. Version 3's UTF-8 matters only in field names. */
    private static String header(ByteBuffer bytes) throws IOException {
        if (bytes.remaining() >= 2 + Integer.BYTES) {
            int major = bytes.get();
            int minor = bytes.get();
            if (major < 1 || major > 3 || minor != 0) {
                throw new IOException("it is of .npy version " + major + "." + minor + "; 1.0, 2.0 and 3.0 are known");
            }
            int length = major == 1 ? Short.toUnsignedInt(bytes.getShort()) : bytes.getInt();
            if (length >= 0 && length <= bytes.remaining()) {
                byte[] header = new byte[length];
                bytes.get(header);
                return new String(header, ISO_8859_1);
            }
        }
        throw new IOException("it ends inside its header");
    }

    private static String field(String header, String name, String pattern) throws IOException {
        Matcher found = Pattern.compile("['\"]" + name + "['\"]\\s*+:\\s*+(?:" + pattern + ")")
                .matcher(header);
        if (!found.find()) {
            throw new IOException("its header has no valid " + name);
        }
        return found.group(1) == null ? "structured" : found.group(1);
    }

    private static DType dtype(String descr) throws IOException {
        for (DType dtype : DType.values()) {
            if (descr.matches((dtype.itemSize() == 1 ? "[<>|=]?" : "[<>]") + dtype.code())) {
                return dtype;
            }
        }
        throw new IOException(
                "its dtype is " + descr + ", but only booleans and numbers can be sent; convert it with astype");
    }

    /** Python 2 wrote an L after each length. */
    private static long[] shape(String lengths) throws IOException {
        try {
            return Arrays.stream(lengths.split(","))
                    .map(length -> length.replace("L", "").strip())
                    .filter(length -> !length.isEmpty())
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (NumberFormatException e) {
            throw new IOException("its header has no valid shape", e);
        }
    }

    private static ByteBuffer rowMajor(ByteBuffer source, long[] shape, int itemSize) {
        byte[] target = new byte[source.remaining()];
        long[] strides = new long[shape.length];
        for (int axis = 0; axis < shape.length; axis++) {
            strides[axis] = axis == 0 ? itemSize : strides[axis - 1] * shape[axis - 1];
        }
        long[] index = new long[shape.length];
        long from = 0;
        for (int to = 0; to < target.length; to += itemSize) {
            source.get((int) from, target, to, itemSize);
            for (int axis = shape.length - 1; axis >= 0; axis--) {
                from += strides[axis];
                if (++index[axis] < shape[axis]) {
                    break;
                }
                from -= strides[axis] * shape[axis];
                index[axis] = 0;
            }
        }
        return ByteBuffer.wrap(target);
    }
}
