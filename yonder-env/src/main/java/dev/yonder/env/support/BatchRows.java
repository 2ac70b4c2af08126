package dev.yonder.env.support;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules for masks and infos that every kind of batch follows. */
public final class BatchRows {
    private BatchRows() {}

    /** Refuses a mask that does not have one flag for each row. A null size means that there is no batch. */
    public static void checkMask(@Nullable NdArray mask, @Nullable Integer batchSize) {
        if (mask != null && (batchSize == null || mask.size() != batchSize)) {
            throw new IllegalArgumentException("the mask has " + mask.size() + " rows, but "
                    + (batchSize == null ? "there is no batch" : "the batch has " + batchSize));
        }
    }

    /** Gives each key one value for each row: as an array if all are numbers or flags, else a list with nulls. */
    public static Map<?, ?> mergeInfos(List<Map<?, ?>> infos) {
        Map<Object, Object> merged = new LinkedHashMap<>();
        for (Map<?, ?> info : infos) {
            for (Object key : info.keySet()) {
                merged.computeIfAbsent(
                        key,
                        absent -> column(infos.stream().map(row -> row.get(key)).toList()));
            }
        }
        return merged;
    }

    /** Returns the values as one array if all are flags or all are numbers, and otherwise as they are. */
    public static Object column(List<?> values) {
        List<?> scalars = values.stream().map(PeerValues::scalar).toList();
        if (scalars.stream().allMatch(Boolean.class::isInstance)) {
            return PeerValues.toArray(scalars, DType.BOOL, scalars.size());
        } else if (scalars.stream().allMatch(BatchRows::isInteger)) {
            return PeerValues.toArray(scalars, DType.INT64, scalars.size());
        } else if (scalars.stream().allMatch(BatchRows::fitsDouble)) {
            return PeerValues.toArray(scalars, DType.FLOAT64, scalars.size());
        }
        return values;
    }

    private static boolean isInteger(@Nullable Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static boolean fitsDouble(@Nullable Object value) {
        return value instanceof Double
                || value instanceof Float
                || (value instanceof Number number && isInteger(number) && Math.abs(number.doubleValue()) < 0x1p53);
    }
}
