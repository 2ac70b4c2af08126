import dev.yonder.examples.Inventory;

abstract class Given {
    Inventory inventory;
    Consumer<String> display;
    InputStream stream;
    byte[] buffer;

    abstract void log(Object item);
}
