import dev.yonder.examples.Inventory;
import java.security.cert.X509Certificate;

abstract class Given {
    String address;
    Inventory inventory;

    abstract boolean isAdmin(List<X509Certificate> certificates);
}
