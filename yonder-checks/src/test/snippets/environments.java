abstract class Given {
    String address;
    EnvClient client;
    NdArray actions;

    abstract void show(NdArray picture);
}

class Simulator implements Env<NdArray, NdArray> {
    public Space observationSpace() {
        throw new UnsupportedOperationException();
    }

    public Space actionSpace() {
        throw new UnsupportedOperationException();
    }

    public Start<NdArray> reset(Reset reset) {
        throw new UnsupportedOperationException();
    }

    public Step<NdArray> step(NdArray action) {
        throw new UnsupportedOperationException();
    }
}
