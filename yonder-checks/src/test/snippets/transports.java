import dev.yonder.examples.Inventory;

abstract class Given {
    Object service;
}
