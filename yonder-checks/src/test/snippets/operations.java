import dev.yonder.examples.Inventory;

abstract class Given {
    String address;
    Server server;
    Index index;
    Consumer<String> listener;
}

interface Index {
    String find(String name);
}
