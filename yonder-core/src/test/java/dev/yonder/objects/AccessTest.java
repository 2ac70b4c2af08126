package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.api.ByValue;
import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.wire.value.Tagged;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a peer cannot reach, even one that writes its messages by hand. */
class AccessTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Account {
        String name();
    }

    interface Admin extends Account {
        String secret();
    }

    static class Clerk implements Admin, Runnable {
        public String note = "private matter";

        @Override
        public String name() {
            return "clerk";
        }

        @Override
        public String secret() {
            return note;
        }

        @Override
        public void run() {}

        public void extra() {}
    }

    record Login(String name, String password) implements Account {}

    static class Team {
        private final List<Clerk> members = new ArrayList<>(List.of(new Clerk()));

        public List<? extends Account> members() {
            return members;
        }
    }

    static class Token {
        final int level;

        Token(int level) {
            this.level = level;
        }
    }

    static class Denied extends RuntimeException {
        private final Admin officer = new Clerk();
        private final Admin contact = new Clerk();

        public Account contact() {
            return contact;
        }
    }

    @ByValue
    static class Form {
        Object attachment;
    }

    interface Bank {
        Account account();

        List<Account> accounts();

        Account login();

        /** Makes both types known. */
        Admin promote(Token token) throws Denied;

        Team team();

        Supplier<String> rates();

        void file(Form form);

        void load(Class<? extends Account> type);
    }

    static class Rates extends HashMap<String, Integer> implements Supplier<String> {
        @Override
        public String get() {
            return "rates";
        }
    }

    static class Branch implements Bank {
        final List<Account> accounts = new ArrayList<>(List.of(new Clerk()));
        final Rates rates = new Rates();

        @Override
        public Account account() {
            return accounts.get(0);
        }

        @Override
        public List<Account> accounts() {
            return accounts;
        }

        @Override
        public Account login() {
            return new Login("ada", "hunter2");
        }

        @Override
        public Admin promote(Token token) {
            throw new Denied();
        }

        @Override
        public Team team() {
            return new Team();
        }

        @Override
        public Supplier<String> rates() {
            return rates;
        }

        @Override
        public void file(Form form) {}

        @Override
        public void load(Class<? extends Account> type) {}
    }

    private final Branch branch = new Branch();
    private Server server;

    @BeforeEach
    void serve() {
        server = peers.add(Yonder.serve(Peers.ANY_PORT, Bank.class, branch));
    }

    @Test
    void onlyTheMembersOfTheDeclaredTypeAreReachable() {
        try (ScriptedPeer peer = ScriptedPeer.clientOf(server)) {
            long account = ScriptedPeer.idOf(peer.call(peer.root(), "account"));
            assertThat(peer.call(account, "name")).isEqualTo("clerk");
            for (String method : List.of("extra", "secret", "run", "getClass", "wait", "notify", "clone")) {
                assertThat(failure(peer, account, method)).contains("Account has no method " + method);
            }
            assertThat(failure(peer, account, "@get", "note")).contains("no public field note");
            assertThat(failure(peer, account, "@set", "note", "x")).contains("no public field note");
            assertThat(failure(peer, account, "@snapshot")).contains("would show the field note");
            assertThat(failure(peer, account, "@iterate", null, 1)).contains("has no method next()");
            assertThat(failure(peer, account, "@await")).contains("not a future");
            assertThat(peer.call(account, "@inspect").toString()).doesNotContain("extra", "secret", "run()", "note");
        }
    }

    @Test
    void anIdOfAnotherConnectionMeansNothing() {
        try (ScriptedPeer first = ScriptedPeer.clientOf(server);
                ScriptedPeer second = ScriptedPeer.clientOf(server)) {
            long accounts = ScriptedPeer.idOf(first.call(first.root(), "accounts"));
            long root = second.root();
            assertThat(failure(second, accounts, "size")).contains("never sent on this connection");
            assertThat(failure(second, root, "equals", ScriptedPeer.home(accounts)))
                    .contains("never sent on this connection");
        }
    }

    @Test
    void anArrayOfThePeersChoosingShowsNoMoreOfTheElements() {
        try (ScriptedPeer peer = ScriptedPeer.clientOf(server)) {
            long accounts = ScriptedPeer.idOf(peer.call(peer.root(), "accounts"));
            for (Class<?> type : List.of(Admin.class, Runnable.class, Object.class)) {
                for (int length = 0; length < 2; length++) {
                    peer.call(
                            accounts,
                            "toArray",
                            new Tagged("array", List.of(0, type.getName(), Collections.nCopies(length, null))));
                }
            }
            peer.call(ScriptedPeer.idOf(peer.call(accounts, "stream")), "toArray");
            assertThat(peer.sync().toString()).contains("AccessTest$Account").doesNotContain("secret", "void run()");
        }
    }

    @Test
    void genericMethodsShowNoMoreOfTheElements() {
        List<Account> accounts = bank().accounts();
        List<Object> seen = new ArrayList<>();
        accounts.retainAll(new ArrayList<>() {
            @Override
            public boolean contains(Object element) {
                return seen.add(element);
            }
        });
        RemoteObject stream = (RemoteObject) Yonder.dynamic(accounts).call("stream");
        RemoteObject mapped = (RemoteObject) stream.call("map", (Function<Object, Object>) same -> same);
        seen.addAll((List<?>) mapped.call("toList"));
        assertThat(seen).hasSize(2).allSatisfy(AccessTest::isOnlyAnAccount);
    }

    @Test
    void aSnapshotShowsNoMoreThanTheGettersDo() {
        Bank bank = bank();
        assertRefused(() -> Yonder.snapshot(bank.login()), "would show the field password");
        assertRefused(() -> Yonder.snapshot(bank.team()), "would show the field note");
    }

    @Test
    void aMapThatIsDeclaredAsSomethingElseCanOnlyBeRead() {
        branch.rates.put("EUR", 1);
        @SuppressWarnings("unchecked") // It is a map too.
        Map<String, Integer> rates = (Map<String, Integer>) bank().rates();
        assertThat(rates.get("EUR")).isEqualTo(1);
        assertRefused(rates::clear, "does not show this method");
        assertRefused(() -> rates.keySet().remove("EUR"), "does not show this method");
        assertRefused(() -> rates.entrySet().iterator().next().setValue(2), "does not show this method");
        assertRefused(() -> rates.values().iterator().remove(), "remove");
        assertThatThrownBy(() -> ((Map.Entry<?, ?>) rates.entrySet().toArray()[0]).setValue(null))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(branch.rates).isEqualTo(Map.of("EUR", 1));
    }

    @Test
    void anExceptionsPrivateFieldsGrantNothing() {
        Denied denied = (Denied) catchThrowable(() -> bank().promote(null));
        assertThat(denied.contact().name()).isEqualTo("clerk");
        assertRefused(denied.contact::secret, "does not show this method");
        assertRefused(denied.officer::name, "does not show this method");
    }

    @Test
    void aPeerCannotHaveAClassCopiedThatThisEndDidNotMark() {
        Bank bank = peers.add(Yonder.builder().byValue(Token.class).connect(server.address()))
                .root(Bank.class);
        Form form = new Form();
        form.attachment = new Token(9);
        assertRefused(() -> bank.promote(new Token(9)), "a copy of", "Token", "expects a reference");
        assertRefused(() -> bank.file(form), "a copy of", "Token", "expects a reference");
    }

    @Test
    void aClassMustBeKnownAndWithinItsBound() {
        RemoteObject bank = Yonder.dynamic(bank());
        assertThat(bank.call("load", Admin.class)).isNull();
        assertRefused(() -> bank.call("load", Clerk.class), "Clerk is not a known type");
        assertRefused(() -> bank.call("load", Token.class), "is not a Class<? extends Account>");
    }

    static class Shelf {
        public Class<?> kind() {
            return Clerk.class;
        }

        public Object item() {
            return new Clerk();
        }
    }

    @Test
    void sendingAClassShowsNoMoreOfItsInstances() {
        RemoteObject shelf = peers.connect(peers.serve(new Shelf())).root();
        assertRefused(() -> shelf.call("kind"), "Clerk is not a known type");
        assertRefused(() -> ((RemoteObject) shelf.call("item")).call("extra"), "has no method extra");
    }

    static class Registry {
        final List<Consumer<String>> listeners = new ArrayList<>();

        public void add(Consumer<String> listener) {
            listeners.add(listener);
        }

        public boolean remove(Consumer<String> listener) {
            return listeners.remove(listener);
        }
    }

    record Listener(List<Object> compared) implements Consumer<String> {
        @Override
        public void accept(String event) {}

        @Override
        public boolean equals(Object other) {
            compared.add(other);
            return other == this;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    @Test
    void removingAListenerShowsNothingOfTheOthers() {
        Registry registry = new Registry();
        registry.add(event -> {});
        Server shared = peers.serve(registry);
        peers.connect(shared).root(Registry.class).add(new Listener(new ArrayList<>()));
        Registry remote = peers.connect(shared).root(Registry.class);
        Listener own = new Listener(new ArrayList<>());
        remote.add(own);

        assertThat(remote.remove(own)).isTrue();
        assertThat(registry.listeners).hasSize(2);
        assertThat(own.compared()).isEmpty();
        assertThat(peers.clientEnd().statistics().imports()).isEqualTo(1);
        assertThat(remote.remove(own)).isFalse();
    }

    private Bank bank() {
        return peers.connect(server).root(Bank.class);
    }

    private static void isOnlyAnAccount(Object proxy) {
        assertThat(Yonder.dynamic(proxy).members())
                .extracting(Member::name)
                .contains("name")
                .doesNotContain("secret", "run");
    }

    private static String failure(ScriptedPeer peer, long target, String method, Object... arguments) {
        return peer.replyTo(peer.request(target, method, arguments)).failure();
    }
}
