package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.RemoteRecord;
import dev.yonder.objects.stranger.Strangers;
import dev.yonder.wire.value.NdArray;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DynamicApiTest {
    @RegisterExtension
    final Peers peers = new Peers();

    record Size(int width, long height) {}

    @SuppressWarnings("UngroupedOverloads")
    static class Tool {
        public int level = 1;
        public final String name = "tool";

        public String pick(int x) {
            return "int";
        }

        public String pick(long x) {
            return "long";
        }

        public String pick(double x) {
            return "double";
        }

        public String pick(Object x) {
            return "Object";
        }

        public String pick(CharSequence x) {
            return "CharSequence";
        }

        public String pick(String first, Object... more) {
            return "varargs " + more.length;
        }

        public String sum(float[] x) {
            return "float[]";
        }

        public String sum(double[] x) {
            return "double[]";
        }

        public String sum(int[][] x) {
            return "int[][]";
        }

        public String pair(int a, long b) {
            return "int, long";
        }

        public String pair(long a, int b) {
            return "long, int";
        }

        public byte narrow(byte small) {
            return small;
        }

        public long area(Size size) {
            return size.width() * size.height();
        }

        public List<Long> ids() {
            return new ArrayList<>(List.of(5L, 1L));
        }

        public int apply(Function<Integer, Integer> function) {
            return function.apply(level);
        }

        public Object badge() {
            return new Strangers.Badge(3);
        }

        public int number(Strangers.Badge badge) {
            return badge.number();
        }
    }

    private final Tool local = new Tool();
    private RemoteObject tool;

    @BeforeEach
    void connect() {
        tool = peers.connect(peers.serve(local)).root();
    }

    @Test
    void overloadsAreChosenAsJavacChoosesThem() {
        assertThat(tool.call("pick", 1)).isEqualTo(local.pick(1));
        assertThat(tool.call("pick", 1L)).isEqualTo(local.pick(1L));
        assertThat(tool.call("pick", (short) 1)).isEqualTo(local.pick((short) 1));
        assertThat(tool.call("pick", 'c')).isEqualTo(local.pick('c'));
        assertThat(tool.call("pick", 1f)).isEqualTo(local.pick(1f));
        assertThat(tool.call("pick", true)).isEqualTo(local.pick(true));
        assertThat(tool.call("pick", "a")).isEqualTo(local.pick("a"));
        CharSequence live = CharBuffer.wrap("a");
        assertThat(tool.call("pick", live)).isEqualTo(local.pick(live));
        assertThat(tool.call("pick", (Object) null)).isEqualTo(local.pick(null));
        assertThat(tool.call("pick", "a", 1, 2)).isEqualTo(local.pick("a", 1, 2));
        assertThat(tool.call("pick", "a", new String[3])).isEqualTo("varargs 3");
    }

    @Test
    void anArraysTypeDecides() {
        assertThat(tool.call("sum", (Object) new float[1])).isEqualTo("float[]");
        assertThat(tool.call("sum", NdArray.wrap(new double[1]))).isEqualTo("double[]");
        assertThat(tool.call("sum", NdArray.zeros(dev.yonder.wire.value.DType.INT32, 2, 2)))
                .isEqualTo("int[][]");
    }

    @Test
    void aCallThatFitsSeveralOrNoneListsTheCandidates() {
        assertRefused(() -> tool.call("pair", 1, 2), "ambiguous", "pair(int a, long b)", "pair(long a, int b)");
        assertRefused(() -> tool.call("sum", "text"), "no method fits the arguments (String)", "sum(float[] x)");
        assertRefused(() -> tool.call("polish"), "Tool has no method polish");
    }

    @Test
    void aValueIsConvertedOnlyIfItStaysTheSame() {
        assertThat(tool.call("narrow", 100L)).isEqualTo((byte) 100);
        assertRefused(() -> tool.call("narrow", 300), "argument 1", "300 does not fit in a Byte");
        assertRefused(() -> tool.call("narrow", 1.5), "where byte is declared");
        assertRefused(() -> tool.call("narrow", (Object) null), "null is not a byte");
        assertThat(tool.callNamed("area", Map.of("size", Map.of("height", 3, "width", 2))))
                .isEqualTo(6L);
    }

    @Test
    void referencesAreDynamicTooAndLambdasAreCalledBack() {
        RemoteObject ids = (RemoteObject) tool.call("ids");
        assertThat(ids.call("contains", 5)).isEqualTo(true);
        assertThat(ids.call("remove", 0)).isEqualTo(5L);
        assertThat(ids.call("remove", 1L)).isEqualTo(true);
        assertThat(ids.as(List.class).isEmpty()).isTrue();
        assertThat(tool.call("apply", (Function<Integer, Integer>) n -> n + 1)).isEqualTo(2);
    }

    @Test
    void anUnknownRecordArrivesAsAStandInAndGoesBackAsItself() {
        RemoteRecord badge = (RemoteRecord) tool.call("badge");
        assertThat(badge).hasToString("Badge[number=3]");
        assertThat(tool.call("number", badge)).isEqualTo(3);
    }

    @Test
    void publicFieldsAreListedReadAndWritten() {
        tool.set("level", 4);
        assertThat(tool.get("level")).isEqualTo(local.level).isEqualTo(4);
        assertRefused(() -> tool.set("name", "other"), "Tool.name", "final");
        assertThat(tool.members())
                .contains(
                        new Member("level", Member.Kind.FIELD, "int level"),
                        new Member("area", Member.Kind.METHOD, "long area(Size size)"));
    }
}
