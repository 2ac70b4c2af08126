interface Inventory {}

abstract class Given {
    Connection connection;
}
