abstract class Given {
    byte[] pixels;
    Object value;
    Dialect dialect;
    MemoryBudget budget;
    ByteBuffer staging;
    ByteBuffer received;
    Random random;

    abstract void handle(Object message);
}
