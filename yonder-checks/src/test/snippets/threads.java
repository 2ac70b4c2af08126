abstract class Given {
    String address;
    Log log;
    List<Entry> entries;
    Database db;
}

class Index {}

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
