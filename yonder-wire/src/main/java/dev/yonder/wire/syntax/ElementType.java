package dev.yonder.wire.syntax;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteOrder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A dtype in a byte order, with its two spellings.
 *
 * @param text as JSON has it, such as {@code <f4}
 * @param id as binary documents have it: the dtype's place in {@link DType}, plus 16 if big-endian
 */
public record ElementType(DType dtype, ByteOrder order, String text, int id) {
    private static final int BIG_ENDIAN = 16;
    private static final @Nullable ElementType[] BY_ID = new ElementType[2 * BIG_ENDIAN];
    private static final Map<String, ElementType> BY_TEXT = new HashMap<>();
    private static final Map<DType, ElementType> LITTLE = new EnumMap<>(DType.class);
    private static final Map<DType, ElementType> BIG = new EnumMap<>(DType.class);

    static {
        int id = 0;
        for (DType dtype : DType.values()) {
            boolean oneByte = dtype.itemSize() == 1;
            String code = dtype.code();
            var little = new ElementType(dtype, ByteOrder.LITTLE_ENDIAN, (oneByte ? "|" : "<").concat(code), id);
            var big =
                    oneByte ? little : new ElementType(dtype, ByteOrder.BIG_ENDIAN, ">".concat(code), id + BIG_ENDIAN);
            BY_ID[little.id] = little;
            BY_ID[big.id] = big;
            LITTLE.put(dtype, little);
            BIG.put(dtype, big);
            for (String prefix : new String[] {"", "<", "=", "|"}) {
                BY_TEXT.put(prefix.concat(code), little);
            }
            BY_TEXT.put(">".concat(code), big);
            id++;
        }
    }

    public static ElementType of(NdArray array) {
        return Objects.requireNonNull((array.order() == ByteOrder.BIG_ENDIAN ? BIG : LITTLE).get(array.dtype()));
    }

    public static @Nullable ElementType byId(int id) {
        return id < BY_ID.length ? BY_ID[id] : null;
    }

    public static @Nullable ElementType byText(@Nullable Object text) {
        return text instanceof String name ? BY_TEXT.get(name) : null;
    }
}
