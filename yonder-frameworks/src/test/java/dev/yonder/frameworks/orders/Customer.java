package dev.yonder.frameworks.orders;

import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lombok.Getter;
import lombok.Setter;

@Entity
@Getter
@Setter
public class Customer {
    @Id
    private Long id;

    @Version
    private int version;

    private String name;

    @OneToMany(mappedBy = "customer", cascade = CascadeType.ALL, orphanRemoval = true)
    @OrderBy("item")
    private List<Purchase> purchases = new ArrayList<>();

    @ElementCollection
    private Set<String> tags = new HashSet<>();

    public Purchase buy(String item) {
        Purchase purchase = new Purchase();
        purchase.setItem(item);
        purchase.setCustomer(this);
        purchases.add(purchase);
        return purchase;
    }
}
