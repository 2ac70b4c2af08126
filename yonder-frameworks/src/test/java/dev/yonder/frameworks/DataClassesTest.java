package dev.yonder.frameworks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Field;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Type;
import com.google.protobuf.Value;
import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.agent.Agent;
import java.util.List;
import java.util.Set;
import lombok.Builder;
import lombok.Data;
import lombok.Singular;
import lombok.With;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Classes that Lombok and protobuf have written. */
class DataClassesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    private final Comparison<Depot> depots = new Comparison<>(peers, Depot.class, Depot::new);

    @lombok.Value
    @With
    public static class Size {
        int width;
        boolean metric;
    }

    /** A builder leaves it without a public constructor. */
    @lombok.Value
    @Builder(toBuilder = true)
    public static class Parcel {
        Size size;

        @Singular
        List<String> labels;
    }

    @Data
    public static class Address {
        private String city;
    }

    public static class Depot {
        private final Address address = new Address();

        public Size wider(Size size) {
            return size.withWidth(size.getWidth() + 1);
        }

        public Parcel label(Parcel parcel) {
            return parcel.toBuilder().label("fragile").build();
        }

        public Address address() {
            return address;
        }

        public Timestamp later(Timestamp time) {
            return time.toBuilder().setSeconds(time.getSeconds() + 1).build();
        }

        public Type extend(Type type) {
            return type.toBuilder().addFields(field("id")).build();
        }

        public Struct describe(BytesValue content) {
            return struct(content.getValue().toStringUtf8());
        }
    }

    @Test
    void aLombokValueIsACopy() {
        depots.expect("true", depot -> Set.of(new Size(2, true)).contains(depot.wider(new Size(1, true))));
    }

    @Test
    void aLombokValueWithABuilder() {
        Parcel parcel = Parcel.builder().size(new Size(1, false)).build();
        Parcel labelled = parcel.toBuilder().label("fragile").build();
        depots.expectWithTrust("true", depot -> labelled.equals(depot.label(parcel)));
    }

    @Test
    void lombokDataStaysWithItsOwner() {
        depots.expect("Oslo", depot -> {
            depot.address().setCity("Oslo");
            return depot.address().getCity();
        });
    }

    /** Its {@code equals} calls a protected method of the other object. */
    @Test
    void lombokDataIsCompared() {
        if (Agent.isInstalled()) {
            depots.expect(
                    "[true, true]",
                    depot -> List.of(
                            new Address().equals(depot.address()),
                            depot.address().equals(new Address())));
        } else {
            Address remote = peers.proxy(Depot.class, new Depot()).address();
            assertThatThrownBy(() -> new Address().equals(remote)).hasMessageContaining("send a copy");
        }
    }

    @Test
    void protobufMessages() {
        depots.expectWithTrust("[true, true, true]", depot -> {
            Type type = Type.newBuilder().addFields(field("name")).build();
            return List.of(
                    Timestamp.newBuilder().setSeconds(1).build().equals(depot.later(Timestamp.getDefaultInstance())),
                    type.toBuilder()
                            .addFields(field("id"))
                            .build()
                            .toByteString()
                            .equals(depot.extend(type).toByteString()),
                    struct("a").equals(depot.describe(BytesValue.of(ByteString.copyFromUtf8("a")))));
        });
    }

    @Test
    void aProtobufMessageIsCopiedAsItsBytes() {
        new Comparison<>(
                        peers,
                        Depot.class,
                        Depot::new,
                        () -> Yonder.builder()
                                .adapt(Type.class, byte[].class, Type::toByteArray, DataClassesTest::parse))
                .expect(
                        "true",
                        depot -> Type.newBuilder()
                                .addFields(field("id"))
                                .build()
                                .equals(depot.extend(Type.getDefaultInstance())));
    }

    private static Type parse(byte[] bytes) {
        try {
            return Type.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static Field field(String name) {
        return Field.newBuilder().setName(name).setKind(Field.Kind.TYPE_STRING).build();
    }

    private static Struct struct(String text) {
        return Struct.newBuilder()
                .putFields("text", Value.newBuilder().setStringValue(text).build())
                .build();
    }
}
