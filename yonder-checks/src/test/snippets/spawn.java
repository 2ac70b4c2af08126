import java.util.function.IntConsumer;

abstract class Given {}

interface Parser {}

class Solver {
    void solve() {}

    double search(IntConsumer progress) {
        return 0;
    }
}
