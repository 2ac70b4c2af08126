package arcade;

import dev.yonder.env.Env;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.Space;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Adds its actions up in a static field, and ends at 3. Negative actions go wrong in several ways. */
public final class Tally implements Env<Long, Integer> {
    private static final AtomicLong RESETS = new AtomicLong();
    private static long total;

    @Override
    public Space observationSpace() {
        return Spaces.discrete(100);
    }

    @Override
    public Space actionSpace() {
        return Spaces.discrete(3);
    }

    @Override
    public Start<Long> reset(Reset reset) {
        return new Start<>(resetTotal());
    }

    @Override
    public Step<Long> step(Integer action) {
        return switch (action) {
            case -1 -> throw new ArithmeticException("no debts");
            case -2 -> new Step<>(total, 0, false, false, Map.of("thing", new Object()));
            case -3 -> {
                System.exit(7);
                throw new AssertionError();
            }
            default -> new Step<>(add(action), action, total >= 3, false, Map.of("total", total));
        };
    }

    private static long resetTotal() {
        RESETS.incrementAndGet();
        total = 0;
        return total;
    }

    private static long add(int amount) {
        total += amount;
        return total;
    }
}
