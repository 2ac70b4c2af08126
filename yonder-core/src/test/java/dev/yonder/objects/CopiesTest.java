package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.ByValue;
import dev.yonder.objects.model.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ways to get a copy in place of a proxy. */
class CopiesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @ByValue
    static final class Settings {
        final List<String> names = new ArrayList<>();
        final int[] sizes = {1};
        Supplier<String> source = () -> "live";
        Settings next;
    }

    static class Node {
        private final String name;
        private final List<Node> children = new ArrayList<>();

        Node(String name) {
            this.name = name;
        }

        public String getName() {
            return name;
        }

        public List<Node> children() {
            return children;
        }
    }

    static class Service {
        final Node tree = new Node("root");

        public Settings rename(Settings settings) {
            settings.names.add(settings.source.get());
            settings.sizes[0] = 2;
            return settings;
        }

        public int drain(@ByValue List<String> items) {
            int size = items.size();
            items.clear();
            return size;
        }

        @ByValue
        public Node copy() {
            return tree;
        }

        public Node tree() {
            return tree;
        }

        public StringBuilder exclaim(StringBuilder text) {
            return text.append('!');
        }
    }

    private final Service served = new Service();

    @Test
    void aMarkedTypeIsCopiedDeeplyButItsInterfacesStayLive() {
        Settings own = new Settings();
        Settings back = peers.proxy(Service.class, served).rename(own);
        assertThat(back.names).containsExactly("live");
        assertThat(back.source).isSameAs(own.source);
        assertThat(own.names).isEmpty();
        assertThat(own.sizes).containsExactly(1);
    }

    @Test
    void aMarkedParameterOrResultIsCopied() {
        Service service = peers.proxy(Service.class, served);
        List<String> own = new ArrayList<>(List.of("a"));
        assertThat(service.drain(own)).isEqualTo(1);
        assertThat(own).containsExactly("a");
        assertThat(service.copy())
                .isExactlyInstanceOf(Node.class)
                .usingRecursiveComparison()
                .isEqualTo(served.tree);
    }

    @Test
    void theBuilderMarksOrAdaptsClassesOfOthers() {
        YonderBuilder options = Yonder.builder()
                .byValue(Node.class)
                .adapt(StringBuilder.class, String.class, StringBuilder::toString, StringBuilder::new);
        Service service = peers.proxy(options, Service.class, served);
        assertThat(service.tree()).isExactlyInstanceOf(Node.class);
        assertThat(service.exclaim(new StringBuilder("hi"))).hasToString("hi!");
    }

    @Test
    void aSnapshotIsDeepAndKeepsSharing() {
        Node leaf = new Node("leaf");
        served.tree.children.addAll(List.of(leaf, leaf));
        Node copy = Yonder.snapshot(peers.proxy(Service.class, served).tree());
        assertThat(copy.children.get(0)).isSameAs(copy.children.get(1)).isExactlyInstanceOf(Node.class);
        assertThat(copy.children.get(0).name).isEqualTo("leaf");
    }

    @Test
    void aSnapshotKeepsACycle() {
        Service service = peers.proxy(Service.class, served);
        served.tree.children.add(served.tree);
        Node tree = Yonder.snapshot(service.tree());
        assertThat(tree.children).last().isSameAs(tree);
    }
}
