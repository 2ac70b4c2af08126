package dev.yonder.wire.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class NdArrayTest {
    @Test
    void wrapsAndYieldsPrimitiveArraysWithoutCopying() {
        for (Object array : List.of(
                new boolean[1],
                new byte[1],
                new short[1],
                new char[1],
                new int[1],
                new long[1],
                new float[1],
                new double[1])) {
            assertThat(NdArray.wrapArray(array)
                            .reshape(1, 1)
                            .toArray(array.getClass().getComponentType()))
                    .isSameAs(array);
        }
        byte[] pixels = {-1};
        assertThat(NdArray.wrap(DType.UINT8, pixels).toByteArray()).isSameAs(pixels);
        assertThat(NdArray.wrap(DType.UINT8, pixels).toIntArray()).containsExactly(255);
        assertThatThrownBy(() -> NdArray.wrapArray(new String[0])).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void convertsExactly() {
        assertThat(NdArray.wrap(new double[] {0.5, Double.NaN, -0.0}).toFloatArray())
                .containsExactly(0.5f, Float.NaN, -0.0f);
        assertThat(NdArray.wrap(new float[] {-3, 0x1p40f}).toLongArray()).containsExactly(-3, 1L << 40);
        assertThat(NdArray.wrap(new long[] {Long.MIN_VALUE, 1L << 53}).toDoubleArray())
                .containsExactly(-0x1p63, 0x1p53);
        assertThat(NdArray.wrap(DType.UINT64, new long[] {Long.MIN_VALUE}).toDoubleArray())
                .containsExactly(0x1p63);
        assertThat(NdArray.wrap(DType.UINT32, new int[] {-1}).toLongArray()).containsExactly(4_294_967_295L);
        assertThat(NdArray.wrap(new int[] {0, 1}).toBooleanArray()).containsExactly(false, true);
        assertThat(NdArray.wrap(new int[] {65_535}).toCharArray()).containsExactly('\uffff');
        assertThat(NdArray.wrap(DType.COMPLEX64, new float[] {2, 0}).toFloatArray())
                .containsExactly(2);
    }

    @Test
    void refusesALossyConversionAndNamesTheElement() {
        assertLossy(NdArray.wrap(new double[] {0, 0.1}), float.class, "element 1 of the float64 array is 0.1");
        assertLossy(NdArray.wrap(new double[] {0x1p63}), long.class, "element 0");
        assertLossy(NdArray.wrap(new float[] {Float.NaN}), int.class, "NaN");
        assertLossy(NdArray.wrap(new long[] {Long.MAX_VALUE}), double.class, "9223372036854775807");
        assertLossy(NdArray.wrap(new int[] {16_777_217}), float.class, "16777217");
        assertLossy(NdArray.wrap(new int[] {128}), byte.class, "128");
        assertLossy(NdArray.wrap(new short[] {-1}), char.class, "-1");
        assertLossy(NdArray.wrap(new int[] {2}), boolean.class, "is 2");
        assertLossy(NdArray.wrap(DType.UINT32, new int[] {-1}), int.class, "4294967295");
        assertLossy(NdArray.wrap(DType.UINT64, new long[] {-1}), long.class, "18446744073709551615");
        assertLossy(NdArray.wrap(DType.COMPLEX64, new float[] {1, 2}), float.class, "imaginary=2.0");
    }

    private static void assertLossy(NdArray array, Class<?> target, String text) {
        assertThatThrownBy(() -> array.toArray(target))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(text);
    }

    @Test
    void indexesInRowMajorOrder() {
        int[] elements = {0, 1, 2, 3, 4, 5};
        NdArray array = NdArray.wrap(elements).reshape(2, 3);
        array.set(9, 1, 0);
        assertThat(elements[3]).isEqualTo(9);
        assertThat(array.get(0, 2)).isEqualTo(2L);
        assertThat(array.getBoolean(0, 1)).isTrue();
        assertThat(array.getComplex(1, 2)).isEqualTo(new Complex(5, 0));
        assertThat(array).hasToString("int32[2, 3]{0, 1, 2, 9, 4, 5}");
        assertThatThrownBy(() -> array.get(0, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> array.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> array.set(0.5, 0, 0)).hasMessage("0.5 is no int32 value");
        assertThatThrownBy(() -> array.reshape(4)).hasMessageContaining("needs 16 bytes, not 24");
    }

    @Test
    void equalityIgnoresByteOrderAndStorage() {
        NdArray big = NdArray.wrap(DType.UINT16, ByteBuffer.wrap(new byte[] {-1, 2}), 1);
        NdArray little = NdArray.wrap(new char[] {0xFF02});
        assertThat(big)
                .isEqualTo(little)
                .hasSameHashCodeAs(little)
                .isNotEqualTo(little.reshape())
                .isNotEqualTo(NdArray.wrap(new short[] {(short) 0xFF02}));
        assertThat(big.toCharArray()).containsExactly((char) 0xFF02);
    }

    @Test
    void everyHalfSurvivesAndTiesRoundToEven() {
        for (int bits = 0; bits < 0x7C00; bits++) {
            double value = Float16.toDouble(bits);
            double next = bits == 0x7BFF ? 65_536 : Float16.toDouble(bits + 1);
            assertThat(Float16.toBits(-value)).isEqualTo(bits | 0x8000);
            assertThat(Float16.toBits((value + next) / 2)).isEqualTo(bits + (bits & 1));
        }
        assertThat(NdArray.wrap(DType.FLOAT16, new short[] {0x3C00, 0x7BFF, 1, 0x7C00, 0x7E00}, 5)
                        .toDoubleArray())
                .containsExactly(1, 65_504, 0x1p-24, Double.POSITIVE_INFINITY, Double.NaN);
    }
}
