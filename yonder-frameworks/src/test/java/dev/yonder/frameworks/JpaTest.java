package dev.yonder.frameworks;

import static dev.yonder.frameworks.HibernateOrders.ANN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.frameworks.orders.Customer;
import dev.yonder.frameworks.orders.Orders;
import dev.yonder.frameworks.orders.Purchase;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hibernate's entities, with their package by value. */
class JpaTest {
    private static final EntityManagerFactory DATABASE = new PersistenceConfiguration("orders")
            .managedClass(Customer.class)
            .managedClass(Purchase.class)
            .property(PersistenceConfiguration.JDBC_URL, "jdbc:h2:mem:orders;DB_CLOSE_DELAY=-1")
            .property(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "create")
            .createEntityManagerFactory();

    @RegisterExtension
    final Peers peers = new Peers();

    private final Comparison<Orders> orders =
            new Comparison<>(peers, Orders.class, () -> new HibernateOrders(DATABASE), JpaTest::options);

    @Test
    void aTwoWayAssociationKeepsItsCycle() {
        orders.expect("[[bolt, nut], true]", service -> {
            Customer ann = service.withPurchases(ANN);
            return List.of(items(ann), ann.getPurchases().stream().allMatch(each -> each.getCustomer() == ann));
        });
    }

    @Test
    void whatIsLoadedOutlivesTheConnection() {
        Orders service = peers.proxy(options(), Orders.class, new HibernateOrders(DATABASE));
        Customer fetched = service.withPurchases(ANN);
        Customer behindProxy = service.purchases(true).get(0).getCustomer();
        peers.finish(true);

        assertThat(items(fetched)).isEqualTo(items(behindProxy)).containsExactly("bolt", "nut");
    }

    @Test
    void aLoadedProxyIsOneObjectWithItsEntity() {
        orders.expect("[Ann, true, true]", service -> {
            List<Purchase> all = service.purchases(true);
            Customer ann = all.get(0).getCustomer();
            return List.of(
                    ann.getName(),
                    ann == all.get(1).getCustomer(),
                    ann.getPurchases().get(1) == all.get(1));
        });
    }

    @Test
    void anUnloadedCollectionFailsAsItDoesLocally() {
        orders.expect("[Ann, LazyInitializationException, LazyInitializationException]", service -> {
            Customer ann = service.plain(ANN);
            return List.of(ann.getName(), thrownBy(() -> items(ann)), thrownBy(ann.getTags()::isEmpty));
        });
    }

    @Test
    void anUnloadedEntityKnowsOnlyItsId() {
        orders.expect("[1, LazyInitializationException, true]", service -> {
            List<Purchase> all = service.purchases(false);
            Customer ann = all.get(0).getCustomer();
            return List.of(
                    ann.getId(), thrownBy(ann::getName), ann == all.get(1).getCustomer());
        });
    }

    @Test
    void hibernateTellsWhatIsLoaded() {
        orders.expect(
                "true",
                service -> Hibernate.isInitialized(service.withPurchases(ANN).getPurchases()));
        orders.expectWithTrust(
                "false", service -> Hibernate.isInitialized(service.plain(ANN).getTags()));
        orders.expectWithTrust(
                "false",
                service ->
                        Hibernate.isInitialized(service.purchases(false).get(0).getCustomer()));
    }

    @Test
    void anOpenSessionLoadsOnDemand() {
        orders.expect("[Ann, [bolt, nut], [early]]", service -> {
            service.openSession();
            try {
                Customer ann = service.purchases(false).get(0).getCustomer();
                return List.of(ann.getName(), items(ann), List.copyOf(ann.getTags()));
            } finally {
                service.closeSession();
            }
        });
    }

    @Test
    void aChangedGraphIsMerged() {
        orders.expect("[Anna, [nut, washer], 1, [early]]", service -> {
            Customer ann = service.withPurchases(ANN);
            ann.setName("Anna");
            ann.getPurchases().remove(0);
            ann.buy("washer");
            service.save(ann);

            Customer saved = service.withPurchases(ANN);
            return List.of(saved.getName(), items(saved), saved.getVersion(), tags(service));
        });
    }

    @Test
    void whatWasNeverLoadedSurvivesAMerge() {
        orders.expect("[Anna, [nut, screw], [early]]", service -> {
            Customer ann = service.plain(ANN);
            ann.setName("Anna");
            service.save(ann);
            Purchase bolt = service.purchases(false).get(0);
            bolt.setItem("screw");
            service.save(bolt);

            Customer saved = service.withPurchases(ANN);
            return List.of(saved.getName(), items(saved), tags(service));
        });
    }

    @Test
    void aStaleCopyLosesTheRace() {
        orders.expect("OptimisticLockException", service -> {
            Customer first = service.plain(ANN);
            Customer second = service.plain(ANN);
            first.setName("Anna");
            second.setName("Anne");
            service.save(first);
            return thrownBy(() -> service.save(second));
        });
    }

    private static YonderBuilder options() {
        return Yonder.builder().byValue("dev.yonder.frameworks.orders");
    }

    private static List<String> items(Customer customer) {
        return customer.getPurchases().stream().map(Purchase::getItem).toList();
    }

    private static List<String> tags(Orders service) {
        service.openSession();
        try {
            return List.copyOf(service.plain(ANN).getTags());
        } finally {
            service.closeSession();
        }
    }

    private static String thrownBy(ThrowingCallable use) {
        return catchThrowable(use).getClass().getSimpleName();
    }
}
