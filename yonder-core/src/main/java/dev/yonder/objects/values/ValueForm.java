package dev.yonder.objects.values;

import org.jspecify.annotations.Nullable;

/**
 * How one kind of value is written as plain data: null, Boolean, Long, Double, String, byte[], and lists and
 * string-keyed maps of those. Both directions fail with {@link dev.yonder.api.RefusedException} and nothing else.
 */
public interface ValueForm {
    /** Returns the kind's name on the wire, which is that of its public Java type. */
    String kind();

    /** Returns the plain data for {@code value}. */
    Object write(Object value);

    /** Builds the value from data that a peer sent. */
    Object read(@Nullable Object data);
}
