package dev.yonder.wire.compress;

import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Lossy compression of images: one JPEG file for each, made by ImageIO with no disk cache. */
public final class JpegCodec {
    private static final int DEFAULT_QUALITY = 90;
    private static final int POOL_SIZE = 16;

    /** Idle readers and writers, which are costly to make. One that has failed is not reused. */
    private static final Queue<ImageReader> READERS = new ArrayBlockingQueue<>(POOL_SIZE);

    private static final Queue<ImageWriter> WRITERS = new ArrayBlockingQueue<>(POOL_SIZE);

    private JpegCodec() {}

    public static List<byte[]> encode(NdArray array, Map<String, ?> options) {
        ImageLayout layout = ImageLayout.of(array.dtype(), array.shape(), options);
        int quality = quality(options.get("quality"));
        List<byte[]> files = new ArrayList<>();
        if (layout.images() == 0) {
            return files;
        }
        byte[] elements = array.toByteArray();
        BufferedImage image = newImage(layout);
        ImageWriter writer = Objects.requireNonNullElseGet(
                WRITERS.poll(),
                () -> ImageIO.getImageWritersByFormatName("jpeg").next());
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionQuality(quality / 100f);
        for (int i = 0; i < layout.images(); i++) {
            layout.toPixels(elements, i, pixelsOf(image));
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try (var output = new MemoryCacheImageOutputStream(file)) {
                writer.setOutput(output);
                writer.write(null, new IIOImage(image, null, null), settings);
            } catch (IOException e) {
                writer.dispose();
                throw new IllegalArgumentException("cannot write a JPEG file: " + e.getMessage(), e);
            }
            files.add(file.toByteArray());
        }
        writer.reset();
        if (!WRITERS.offer(writer)) {
            writer.dispose();
        }
        return files;
    }

    public static NdArray decode(List<byte[]> blobs, DType dtype, long[] shape, Map<String, ?> options) {
        ImageLayout layout = ImageLayout.of(dtype, shape, options);
        if (blobs.size() != layout.images()) {
            throw new IllegalArgumentException(
                    layout.images() + " images need as many JPEG files, not " + blobs.size());
        }
        List<byte[]> files =
                blobs.stream().map(blob -> JpegFile.checked(blob, layout)).toList();
        NdArray array = NdArray.zeros(dtype, shape);
        if (files.isEmpty()) {
            return array;
        }
        BufferedImage image = newImage(layout);
        ImageReader reader = Objects.requireNonNullElseGet(
                READERS.poll(),
                () -> ImageIO.getImageReadersByFormatName("jpeg").next());
        // ImageIO only warns of damaged data, and fills in the rest with gray.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        ImageReadParam settings = reader.getDefaultReadParam();
        settings.setDestination(image);
        for (int i = 0; i < files.size(); i++) {
            try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(files.get(i)))) {
                reader.setInput(input, true, true);
                reader.read(0, settings);
                if (!warnings.isEmpty()) {
                    throw new IOException(warnings.get(0));
                }
            } catch (IOException | RuntimeException e) {
                reader.dispose();
                throw new IllegalArgumentException("a JPEG file is corrupt: " + e.getMessage(), e);
            }
            layout.fromPixels(pixelsOf(image), array.toByteArray(), i);
        }
        reader.reset();
        if (!READERS.offer(reader)) {
            reader.dispose();
        }
        return array;
    }

    private static int quality(@Nullable Object option) {
        if (option == null) {
            return DEFAULT_QUALITY;
        }
        if (option instanceof Number number && number.doubleValue() >= 1 && number.doubleValue() <= 100) {
            return number.intValue();
        }
        throw new IllegalArgumentException(
                "jpeg's quality must be from 1 to 100, not " + Descriptions.describe(option));
    }

    private static BufferedImage newImage(ImageLayout layout) {
        int type = layout.channels() == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
        return new BufferedImage(layout.width(), layout.height(), type);
    }

    private static byte[] pixelsOf(BufferedImage image) {
        return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    }
}
