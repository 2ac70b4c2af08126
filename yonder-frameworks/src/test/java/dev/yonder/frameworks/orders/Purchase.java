package dev.yonder.frameworks.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import lombok.Getter;
import lombok.Setter;

@Entity
@Getter
@Setter
public class Purchase {
    @Id
    @GeneratedValue
    private Long id;

    private String item;

    @ManyToOne(fetch = FetchType.LAZY)
    private Customer customer;
}
