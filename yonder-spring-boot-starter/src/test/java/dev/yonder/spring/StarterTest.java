package dev.yonder.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Member;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import dev.yonder.spring.Bank.Accounts;
import dev.yonder.spring.Bank.Basket;
import dev.yonder.spring.Bank.JdbcAccounts;
import dev.yonder.spring.Bank.OverdrawnException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.transaction.annotation.EnableTransactionManagement;

class StarterTest {
    private static final String TOKEN = "a token that is long enough";
    private static final String ANY_PORT = "tcp://127.0.0.1:0";

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    /** It has no database, so a transaction that began at this end would fail. */
    @ImportAutoConfiguration(YonderAutoConfiguration.class)
    @EnableTransactionManagement
    static class Client {
        @Bean
        List<String> customized() {
            return new CopyOnWriteArrayList<>();
        }

        @Bean
        YonderCustomizer customizer(List<String> customized) {
            return (name, builder) -> customized.add(name);
        }

        @Bean
        Basket basket() {
            return new Basket();
        }
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    @ParameterizedTest(name = "CGLIB: {0}")
    @ValueSource(booleans = {true, false})
    void anAdvisedBeanKeepsItsAdviceAndHidesItsMachinery(boolean isCglib) {
        var bank = start(
                Bank.class,
                "spring.aop.proxy-target-class=" + isCglib,
                "yonder.servers.accounts.address=" + ANY_PORT,
                "yonder.servers.accounts.token=" + TOKEN);
        assertThat(AopUtils.isCglibProxy(bank.getBean("accounts"))).isEqualTo(isCglib);
        String address = addressOf(bank, "accounts");
        Accounts accounts = start(
                        Client.class,
                        "yonder.proxies.accounts.address=" + address,
                        "yonder.proxies.accounts.type=" + Accounts.class.getName(),
                        "yonder.proxies.accounts.token=" + TOKEN)
                .getBean(Accounts.class);

        accounts.transfer("ann", "bob", 4);
        assertThatThrownBy(() -> accounts.transfer("ann", "bob", 7)).isInstanceOf(OverdrawnException.class);
        assertThat(List.of(accounts.balance("ann"), accounts.balance("bob"))).containsExactly(6, 4);

        Connection connection = keep(Yonder.builder().token(TOKEN).connect(address));
        List<String> own = List.of("afterPropertiesSet", "balance", "transfer", "close");
        assertThat(connection.root().members())
                .map(Member::name)
                .containsAll(own)
                .isSubsetOf(
                        "afterPropertiesSet",
                        "balance",
                        "transfer",
                        "close",
                        "open",
                        "lifecycleCalls",
                        "equals",
                        "hashCode",
                        "toString");
        assertThatThrownBy(() -> connection.root().call("removeAdvisor", 0)).isInstanceOf(RefusedException.class);
        assertThatThrownBy(() -> Yonder.connect(address)).isInstanceOf(RefusedException.class);
    }

    @Test
    void aClientNeitherAdvisesNorStartsNorClosesThePeersBean() {
        var bank = start(
                Bank.class,
                "yonder.servers.accounts.address=" + ANY_PORT,
                "yonder.servers.baskets.address=" + ANY_PORT,
                "yonder.servers.baskets.bean=basket");
        Server server = bank.getBean(YonderServers.class).get("accounts");
        var client = start(
                Client.class,
                "yonder.proxies.accounts.address=" + server.address(),
                "yonder.proxies.accounts.type=" + JdbcAccounts.class.getName());
        JdbcAccounts accounts = client.getBean(JdbcAccounts.class);
        assertThat(accounts.balance("ann")).isEqualTo(10);
        assertThat(client.getBean("customized")).isEqualTo(List.of("accounts"));

        client.close();
        assertThatThrownBy(() -> accounts.balance("ann")).isInstanceOf(NotRunException.class);
        assertThat(bank.getBean(JdbcAccounts.class).lifecycleCalls()).isOne();

        // Each client has its own instance of a prototype.
        String baskets = addressOf(bank, "baskets");
        assertThat(keep(Yonder.connect(baskets)).root(Basket.class).add()).isOne();
        assertThat(keep(Yonder.connect(baskets)).root(Basket.class).add()).isOne();

        bank.close();
        assertThatThrownBy(() -> Yonder.connect(server.address())).isInstanceOf(NotRunException.class);
    }

    @Test
    void aProxyHasItsTimeoutAndOutlivesARestartOfItsServer(@TempDir Path directory) throws InterruptedException {
        String address = "unix://" + directory.resolve("queue");
        Server first = keep(Yonder.serve(address, new LinkedBlockingQueue<String>()));
        BlockingQueue<?> queue = start(
                        Client.class,
                        "yonder.proxies.queue.address=" + address,
                        "yonder.proxies.queue.type=java.util.concurrent.BlockingQueue",
                        "yonder.proxies.queue.call-timeout=1s")
                .getBean(BlockingQueue.class);
        assertThatThrownBy(queue::take).isInstanceOf(TimedOutException.class);

        first.close();
        keep(Yonder.serve(address, new LinkedBlockingQueue<>(List.of("job"))));
        while (true) {
            try {
                assertThat(queue.peek()).isEqualTo("job");
                return;
            } catch (NotRunException | TimedOutException notYet) {
                Thread.sleep(10);
            }
        }
    }

    @Test
    void aWorkersBeanEndsWithTheContext() {
        var client = start(
                Client.class,
                "yonder.workers.far.type=" + Basket.class.getName(),
                "yonder.workers.far.jvm-flags=-Xmx64m,-XX:TieredStopAtLevel=1");
        ProcessHandle worker =
                ProcessHandle.of(client.getBean("far", Basket.class).pid()).orElseThrow();
        assertThat(worker).isNotEqualTo(ProcessHandle.current());
        client.close();
        assertThat(worker.isAlive()).isFalse();
    }

    @Test
    void anEnvironmentVariableOverridesAPartOfAnEntry() {
        StandardEnvironment environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(
                        name,
                        new SystemEnvironmentPropertySource(name, Map.of("YONDER_SERVERS_MYBASKET_TOKEN", TOKEN)));
        var context = keep(application(
                        Client.class,
                        "yonder.servers.myBasket.address=" + ANY_PORT,
                        "yonder.servers.myBasket.bean=basket")
                .environment(environment)
                .run());
        assertThat(context.getBean("customized")).isEqualTo(List.of("myBasket"));
        Connection connection = keep(Yonder.builder().token(TOKEN).connect(addressOf(context, "myBasket")));
        assertThat(connection.root(Basket.class).add()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yonder.servers.basket.tokn=secret             | yonder.servers.basket.tokn
            yonder.servers.basket.token=${NO_SUCH_SECRET} | the token is the placeholder ${NO_SUCH_SECRET}
            yonder.servers.basket.bean=absent             | yonder.servers.basket: No bean named 'absent'
            yonder.servers.basket.type=java.lang.Runnable | expected to be of type 'java.lang.Runnable'
            yonder.proxies.far.type=java.lang.Runnable    | it needs the key address
            yonder.workers.far.call-timeout=1s            | it needs the key type
            """)
    void aMistakeStopsTheStart(String property, String message) {
        assertThatThrownBy(() -> start(Client.class, "yonder.servers.basket.address=" + ANY_PORT, property))
                .hasStackTraceContaining(message);
    }

    private ConfigurableApplicationContext start(Class<?> source, String... properties) {
        return keep(application(source, properties).run());
    }

    private static SpringApplicationBuilder application(Class<?> source, String... properties) {
        return new SpringApplicationBuilder(source)
                .bannerMode(Banner.Mode.OFF)
                .properties("logging.level.root=off")
                .properties(properties);
    }

    private static String addressOf(ConfigurableApplicationContext context, String name) {
        return context.getBean(YonderServers.class).get(name).address();
    }

    private <T extends AutoCloseable> T keep(T closeable) {
        open.push(closeable);
        return closeable;
    }
}
