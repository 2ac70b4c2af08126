package dev.yonder.frameworks.orders;

import dev.yonder.api.ByValue;
import java.util.List;

public interface Orders {
    /** Its purchases are loaded, and its tags are not. */
    Customer withPurchases(long id);

    /** None of its collections is loaded. */
    Customer plain(long id);

    /** Their customer is a proxy, which is loaded only if that is asked for. */
    @ByValue
    List<Purchase> purchases(boolean loadsCustomer);

    Customer save(Customer customer);

    Purchase save(Purchase purchase);

    /** Keeps a session open for this thread, as a web application does for a request. */
    void openSession();

    void closeSession();
}
