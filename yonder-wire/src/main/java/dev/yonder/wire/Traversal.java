package dev.yonder.wire;

import dev.yonder.wire.util.Shapes;
import java.math.BigInteger;

/** One pass over one frame's value. It applies the dialect's limits for the writers and readers of every format. */
abstract class Traversal {
    static final String TAG_KEY = "__t";

    final Dialect dialect;
    private long elements = 1;

    Traversal(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Steps into a list, object or tagged value with this many children, and returns their depth. */
    final int enter(int depth, long children) {
        if (depth >= dialect.maxDepth()) {
            throw WireErrors.aboveLimit(
                    "nesting of at least " + (depth + 1) + " levels", "maxDepth", dialect.maxDepth());
        }
        count(children);
        return depth + 1;
    }

    /** Steps into an array, and returns its number of elements. */
    final long enterArray(int depth, long[] shape) {
        long size = Shapes.size(shape);
        enter(depth, size == 0 ? Shapes.extent(shape) : 0);
        return size;
    }

    final void countAnew() {
        elements = 1;
    }

    private void count(long more) {
        if (more > dialect.maxElements() - elements) {
            String actual = "a frame of at least " + Long.toUnsignedString(elements + more) + " elements";
            throw WireErrors.aboveLimit(actual, "maxElements", dialect.maxElements());
        }
        elements += more;
    }

    final void checkLength(BigInteger number) {
        // A digit holds between three and four bits, so only numbers near the limit need printing.
        long limit = dialect.maxNumberLength();
        if (number.bitLength() > 4 * limit) {
            checkNumberLength((long) (number.bitLength() * Math.log10(2)), dialect);
        } else if (number.bitLength() > 3 * limit) {
            checkNumberLength(number.abs().toString().length(), dialect);
        }
    }

    static void checkNumberLength(long digits, Dialect dialect) {
        if (digits > dialect.maxNumberLength()) {
            throw WireErrors.aboveLimit(
                    "a number of " + digits + " digits", "maxNumberLength", dialect.maxNumberLength());
        }
    }
}
