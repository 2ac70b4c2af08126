package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.NotRunException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RmiInterfaceTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Bank extends Remote {
        int balance() throws RemoteException;
    }

    @Test
    void worksAsItIsAndReportsALostConnectionAsItDeclares() throws RemoteException {
        Bank bank = peers.proxy(Bank.class, () -> 7);
        assertThat(bank.balance()).isEqualTo(7);

        peers.clientEnd().close();

        assertThatThrownBy(bank::balance).isInstanceOf(RemoteException.class).hasCauseInstanceOf(NotRunException.class);
    }
}
