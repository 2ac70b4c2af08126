package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Server;
import dev.yonder.cli.call.Argument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallTest {
    private static final String ITEM = "{\"name\": \"é\",\n \"count\": 1, \"size\": \"SMALL\", \"tags\": [null]}\n";
    private static final String RESTOCKED = "{\"name\":\"é\",\"count\":2,\"size\":\"SMALL\",\"tags\":[null]}";

    @AutoClose
    private final Server server = Yonder.serve("tcp://127.0.0.1:0", new Shop());

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add 5 3                          | 8
            add -5 007                       | 2
            echo 007                         | "007"
            echo [1,                         | "[1,"
            echo null                        | "null"
            echo @@home                      | "@home"
            echo -- --help                   | "--help"
            same {"b":null,"a":[1,2.5,true]} | {"b":null,"a":[1,2.5,true]}
            same 123456789012345678901234    | 123456789012345678901234
            same NaN                         | "NaN"
            same word                        | "word"
            kind 5                           | "int"
            kind 5000000000                  | "long"
            kind 5.0                         | "double"
            kind five                        | "String"
            kind(String) 5                   | "String"
            kind(int[]) [1]                  | "int[]"
            kind(List) [1]                   | "List"
            kind {"name":"","count":1,"size":"LARGE","tags":[]} | "Item"
            remove 7                         | "int"
            remove seven                     | "Object"
            remove(Object) 7                 | "Object"
            remove(Size) LARGE               | "Size"
            pack [0.1,1,[],null]             | 0.1
            weigh 0.1                        | "float"
            weigh 2027-01-31                 | "LocalDate"
            weigh(Object) 0.1                | "Object"
            weigh true                       | ''
            mixed 0.1 7 1.50 2027-01-31 LARGE 4 | "[0.1, 7, 1.50, 2027-01-31, LARGE, Optional[4]]"
            nested {"2":[0.1],"1":[]} ["LARGE"] 4 5 | "{2=[0.1], 1=[]} [LARGE] [4, 5]"
            matrix [[1,2],[3,-0.0]]          | [[1.0,2.0],[3.0,-0.0]]
            array [[1,2],[3,4.5]]            | [[1.0,2.0],[3.0,4.5]]
            ship {"parcel":[0.1,1.50,[0.1],0.1],"rates":[0.3,2]} | "[0.1, 1.50, 0.1, class java.lang.Double, [0.3, 2.0]]"
            visitors                         | 3
            stock                            | ["bolt"]
            later false                      | ["bolt"]
            till                             | {"$reference":"Till"}
            tills                            | {"front":[{"$reference":"Till"}]}
            clear                            | ''
            """)
    void readsArgumentsByTheSignatureAndPrintsJson(String words, String expected) {
        assertThat(call(words.split(" ")).result()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add 5                 | 2 | No add takes 1 argument; there is int add(int a, int b)
            add 5 x               | 2 | Argument 2 of int add(int a, int b): "x" is not of type int
            add 5 1.5             | 2 | 1.5 is not of type int
            add 5 3000000000      | 2 | -2147483648 to 2147483647
            add 5 null            | 2 | null is not of type int
            same 1e999            | 2 | 1e999 is not of type double
            same 1e-999           | 2 | 1e-999 is not of type double
            kind(double) 5d       | 2 | is not of type double
            ship [[1e-60,1,[1],1],[]] | 4 | 1e-60 does not fit in a Float
            same {"a":1,"a":2}    | 2 | Duplicate
            same [1,              | 2 | is not valid JSON at line 1
            same [1][2]           | 2 | a second JSON value
            kind [1]              | 2 | choose one as in
            array [[1],[1,2]]     | 2 | must have one shape
            count 5               | 2 | a JSON array
            ad 1 2                | 2 | Shop has no member ad; it has add,
            echo @absent.txt      | 2 | Cannot read absent.txt: there is no such file
            add 1 2 --tiemout 1   | 2 | did you mean --timeout?
            add 1 2 --timeout 1m  | 2 | not a number of seconds
            restock {"name":"a"}  | 4 | has the components [name, count, size, tags]
            ship [[1e39,1,[1],1],[]] | 4 | argument 1: Parcel.weight: 1e39 does not fit in a Float
            ship [[1,1,[1],1],["x"]] | 4 | argument 1: Order.rates: a java.lang.String arrived
            restock ["a",1.5,"SMALL",[]] | 4 | Item.count: a java.lang.Double arrived where int
            shifts 1              | 5 | Shift.worker:
            shifts 20             | 5 | Shift.worker:
            later true            | 1 | later threw java.io.IOException: late
            """)
    void failsInOneSentenceWithACodeForScripts(String words, int code, String sentence) {
        assertThat(call(words.split(" ")).failure(code)).contains(sentence);
    }

    @Test
    void tellsAnAbsentServerFromACallThatMayHaveRun() {
        assertThat(Run.yonder("call", "unix://" + temp.resolve("none"), "add").failure(3))
                .contains("Cannot connect");
        assertThat(Run.yonder("call", "7000", "add").failure(2)).contains("is not an address");
        assertThat(call("hang", "--timeout", "2").failure(5)).contains("Shop.hang");
    }

    @Test
    void aTlsFileThatCannotBeUsedIsNoAbsentServer() throws IOException {
        String empty = Files.createFile(temp.resolve("empty.pem")).toString();
        String address = server.address().replace("tcp", "tls");
        assertThat(Run.yonder("call", address, "add", "--tls-trust", empty).failure(2))
                .contains("has no block");
        assertThat(Run.yonder("serve", Shop.class.getName(), "--listen", "tls://127.0.0.1:0", "--tls-cert", empty)
                        .failure(2))
                .contains("has no block");
    }

    @Test
    void aCollectionThatHoldsItselfEnds() {
        assertThat(call("itself").result()).contains("$reference").hasSizeLessThan(100);
    }

    @Test
    void jsonIsTheSameWithCarriageReturnsOrAByteOrderMark() throws IOException {
        for (String json : new String[] {ITEM, ITEM.replace("\n", "\r\n"), "\uFEFF" + ITEM}) {
            assertThat(call("restock", json).result()).isEqualTo(RESTOCKED);
            Path file = Files.writeString(temp.resolve("item.json"), json);
            assertThat(call("restock", "@" + file).result()).isEqualTo(RESTOCKED);
        }
        Path wide = Files.writeString(temp.resolve("wide.json"), ITEM, UTF_16);
        assertThat(call("restock", "@" + wide).result()).isEqualTo(RESTOCKED);
        assertThat(call("add", "\uFEFF1", "2\r").result()).isEqualTo("3");
    }

    @Test
    void aFileIsTextOrBytesWhereThoseAreDeclared() throws IOException {
        Path text = Files.writeString(temp.resolve("text"), "\uFEFFa b\n");
        assertThat(call("echo", "@" + text).result()).isEqualTo("\"a b\\n\"");
        assertThat(call("length", "@" + text).result()).isEqualTo("7");
        Path latin = Files.write(temp.resolve("latin"), new byte[] {(byte) 0xE9});
        assertThat(call("echo", "@" + latin).failure(2)).contains("not UTF-8");
        assertThat(call("echo", "caf\uFFFD").failure(2)).contains("UTF-8 locale");
    }

    @Test
    void aPeersTextCannotSteerTheTerminal() {
        String json = call("steer", "false").result();
        assertThat(json).matches("[ -~é]+");
        assertThat(new Argument.Word(json).value()).isEqualTo(Shop.STEERING);
        assertThat(call("steer", "true").failure(1)).matches("[ -~é]+");
        assertThat(call("steer", "true", "--stack-trace").err())
                .contains("at dev.yonder.cli.Shop.steer")
                .matches("[ -~é\\n]+");
    }

    private Run call(String... words) {
        return Run.yonder(Stream.concat(Stream.of("call", server.address()), Stream.of(words))
                .toArray(String[]::new));
    }
}
