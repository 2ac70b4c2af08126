package lab;

import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Methods on arrays. */
public final class Numbers {
    public Values values() {
        return new Values();
    }

    public NdArray copy(NdArray array) {
        return array.copy();
    }

    public void setFirst(NdArray array, double value) {
        array.set(value, new long[array.rank()]);
    }

    public double sum(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += value;
        }
        return sum;
    }

    public double[][] transpose(double[][] matrix) {
        double[][] result = new double[matrix[0].length][matrix.length];
        for (int row = 0; row < matrix.length; row++) {
            for (int column = 0; column < matrix[row].length; column++) {
                result[column][row] = matrix[row][column];
            }
        }
        return result;
    }

    public double[][] scaleDiagonal(double[][] matrix, double factor) {
        for (int i = 0; i < matrix.length; i++) {
            matrix[i][i] *= factor;
        }
        return matrix;
    }

    public void dropRow(int[][] matrix) {
        matrix[0] = new int[0];
    }

    public float[][][] zeros(int a, int b, int c) {
        return new float[a][b][c];
    }

    public int[][] triangle() {
        return new int[][] {{1}, {2, 3}};
    }

    public void fillAndThrow(int[] values, int value) {
        Arrays.fill(values, value);
        throw new IllegalStateException("filled");
    }

    public void reverse(Object[] items) {
        Collections.reverse(Arrays.asList(items));
    }

    public void reverseRows(double[][] rows) {
        reverse(rows);
    }

    public void sort(char[] letters) {
        Arrays.sort(letters);
    }

    public int count(List<Integer> list, int[] array, long[] wider) {
        return list.size() + array.length + wider.length;
    }

    public int clearAll(int... values) {
        Arrays.fill(values, 0);
        return values.length;
    }

    public short getShort(ByteBuffer buffer) {
        return buffer.getShort();
    }

    public boolean areSame(int[] one, int[] other) {
        return one == other;
    }

    public byte[] invert(byte[] bytes) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] ^= -1;
        }
        return bytes.clone();
    }

    public void putShort(ByteBuffer buffer) {
        buffer.putShort((short) 0x0102);
    }

    public String kind(float[] values) {
        return "float[]";
    }

    public String kind(double[] values) {
        return "double[]";
    }

    public String kind(long[][] values) {
        return "long[][]";
    }

    public Duration between(Instant start, OffsetDateTime end) {
        return Duration.between(start, end);
    }

    public float half(float value) {
        return value / 2;
    }

    public String[] lend(Consumer<String[]> callee) {
        String[] words = {"a", "b", "c"};
        callee.accept(words);
        return words;
    }

    public void dropSigns(int[] values) {
        Arrays.setAll(values, i -> Math.abs(values[i]));
    }

    public int[] lendZeros(int length, Consumer<int[]> callee) {
        int[] values = new int[length];
        callee.accept(values);
        return values;
    }

    public byte[] lendBuffer(Consumer<ByteBuffer> callee) {
        byte[] bytes = new byte[4];
        callee.accept(ByteBuffer.wrap(bytes, 1, 2));
        return bytes;
    }

    public int[][] through(UnaryOperator<int[][]> callee) {
        return callee.apply(new int[][] {{1, 2}, {3, 4}});
    }
}
