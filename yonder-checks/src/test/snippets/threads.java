import java.util.concurrent.locks.Lock;

abstract class Given {
    String address;
    Log log;
    List<Entry> entries;
    Database db;
    Inventory inventory;
}

class Index {}

interface Inventory {
    Lock lock();

    void restock(String item, int count);
}

interface Entry {}

interface Log {
    void add(Entry entry);
}

interface Database {
    Table table(String name);
}

interface Table {
    Row row(int index);
}

interface Row {
    String name();
}
