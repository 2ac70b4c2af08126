package dev.yonder.wire.compress;

import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** Lossless compression: one raw LZ4 block for each mebibyte of the array's bytes. */
public final class Lz4Codec {
    private static final int BLOCK_SIZE = 1 << 20;
    private static final int MAX_RATIO = 255;

    /** The pure Java implementation, which checks its bounds and loads no native code. */
    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    private Lz4Codec() {}

    public static List<byte[]> encode(NdArray array) {
        List<byte[]> blobs = new ArrayList<>();
        byte[] block = new byte[blockSize(array.byteSize(), 0)];
        for (long offset = 0; offset < array.byteSize(); offset += BLOCK_SIZE) {
            int size = blockSize(array.byteSize(), offset);
            array.getBytes(offset, ByteBuffer.wrap(block), size);
            blobs.add(LZ4.fastCompressor().compress(block, 0, size));
        }
        return blobs;
    }

    public static NdArray decode(List<byte[]> blobs, DType dtype, ByteOrder order, long[] shape) {
        long total = Shapes.size(shape) * dtype.itemSize();
        long compressed = blobs.stream().mapToLong(blob -> blob.length).sum();
        if (blobs.size() != (total + BLOCK_SIZE - 1) / BLOCK_SIZE || compressed * MAX_RATIO < total) {
            throw new IllegalArgumentException(
                    blobs.size() + " lz4 blocks of " + compressed + " bytes cannot hold " + total);
        }
        NdArray array = NdArray.zeros(dtype, order, shape);
        byte[] block = new byte[blockSize(total, 0)];
        long offset = 0;
        for (byte[] blob : blobs) {
            int size = decompress(blob, block);
            if (size != blockSize(total, offset)) {
                throw new IllegalArgumentException(
                        "an lz4 block holds " + size + " bytes, not " + blockSize(total, offset));
            }
            array.putBytes(offset, ByteBuffer.wrap(block), size);
            offset += size;
        }
        return array;
    }

    private static int decompress(byte[] blob, byte[] block) {
        try {
            return LZ4.safeDecompressor().decompress(blob, block);
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("an lz4 block is corrupt", e);
        }
    }

    private static int blockSize(long total, long offset) {
        return (int) Math.min(total - offset, BLOCK_SIZE);
    }
}
