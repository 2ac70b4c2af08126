import io.micrometer.observation.ObservationRegistry;

abstract class Given {
    String address;
    Server server;
    Inventory inventory;
    ObservationRegistry registry;
}

interface Inventory {
    int restock(String item, int count);
}
