import java.util.List;

abstract class Given {
    String address;
}

interface Orders {
    Customer withPurchases(long id);

    Customer save(Customer customer);
}

interface Customer {
    List<Object> getPurchases();
}
