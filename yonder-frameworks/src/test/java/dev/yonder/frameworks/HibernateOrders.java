package dev.yonder.frameworks;

import dev.yonder.frameworks.orders.Customer;
import dev.yonder.frameworks.orders.Orders;
import dev.yonder.frameworks.orders.Purchase;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.function.Function;

/** It starts with Ann, who has bought a bolt and a nut. */
final class HibernateOrders implements Orders {
    static final long ANN = 1;

    private static final ThreadLocal<EntityManager> OPEN = new ThreadLocal<>();

    private final EntityManagerFactory database;

    HibernateOrders(EntityManagerFactory database) {
        this.database = database;
        database.getSchemaManager().truncate();
        Customer ann = new Customer();
        ann.setId(ANN);
        ann.setName("Ann");
        ann.getTags().add("early");
        ann.buy("bolt");
        ann.buy("nut");
        database.runInTransaction(session -> session.persist(ann));
    }

    @Override
    public Customer withPurchases(long id) {
        return inSession(session -> session.createQuery(
                        "from Customer c left join fetch c.purchases where c.id = :id", Customer.class)
                .setParameter("id", id)
                .getSingleResult());
    }

    @Override
    public Customer plain(long id) {
        return inSession(session -> session.find(Customer.class, id));
    }

    @Override
    public List<Purchase> purchases(boolean loadsCustomer) {
        return inSession(session -> {
            List<Purchase> all = session.createQuery("from Purchase order by item", Purchase.class)
                    .getResultList();
            if (loadsCustomer) {
                var unused = all.get(0).getCustomer().getPurchases().size();
            }
            return all;
        });
    }

    @Override
    public Customer save(Customer customer) {
        return inSession(session -> session.merge(customer));
    }

    @Override
    public Purchase save(Purchase purchase) {
        return inSession(session -> session.merge(purchase));
    }

    @Override
    public void openSession() {
        OPEN.set(database.createEntityManager());
    }

    @Override
    public void closeSession() {
        OPEN.get().close();
        OPEN.remove();
    }

    private <T> T inSession(Function<EntityManager, T> work) {
        return OPEN.get() != null ? work.apply(OPEN.get()) : database.callInTransaction(work);
    }
}
