abstract class Given {}

interface Parser {}

class Solver {
    void solve() {}
}
