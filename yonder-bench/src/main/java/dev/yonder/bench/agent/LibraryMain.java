package dev.yonder.bench.agent;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.internal.LinkedTreeMap;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.yonder.Yonder;
import dev.yonder.api.Task;
import dev.yonder.api.Worker;
import dev.yonder.bench.child.Driver;
import dev.yonder.bench.child.Load;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;

/** Has a library work on local objects, after some of its classes may have been given proxies. */
final class LibraryMain {
    private static final int ITEMS = 200;

    private static final String PAGE = IntStream.range(0, ITEMS)
            .mapToObj(i -> "<li class=item><a href='/items/" + i + "'>Item <b>" + i + "</b></a> in stock</li>")
            .collect(joining("", "<title>Items</title><ul>", "</ul>"));

    private static final String JSON = IntStream.range(0, ITEMS)
            .mapToObj(i -> "{\"id\":" + i + ",\"name\":\"item " + i + "\",\"tags\":[\"a\",\"b\"],\"sold\":false}")
            .collect(joining(",", "[", "]"));

    private static final List<String> TEXTS = IntStream.range(0, ITEMS)
            .mapToObj(i ->
                    IntStream.range(0, 50).mapToObj(j -> "word" + (i * j % 997)).collect(joining(" ")))
            .toList();

    private LibraryMain() {}

    /** A class that no library knows. */
    public static final class Counter {
        public int count;
    }

    /** Takes the contender's name. */
    public static void main(String[] arguments) {
        String peer = arguments[0];
        Driver.drive(workload -> {
            if (!peer.equals(AgentSuite.PLAIN)) {
                makeProxies(peer.equals(AgentSuite.PROXIES) ? objectsOf(workload) : List.of(Counter::new));
            }
            return Load.of(
                    switch (workload) {
                        case AgentSuite.JSOUP -> (sequence, thorough) -> jsoup();
                        case AgentSuite.GSON -> (sequence, thorough) -> gson();
                        default -> (sequence, thorough) -> lucene();
                    });
        });
    }

    /** A class keeps its guards after its proxies are gone. */
    private static void makeProxies(List<Task<Object>> objects) throws Exception {
        try (Worker<?> worker = Yonder.worker().start()) {
            for (Task<Object> object : objects) {
                Object proxy = worker.call(object);
                Load.check(Yonder.isProxy(proxy) && !proxy.getClass().isSynthetic(), "a proxy of the real class");
            }
        }
    }

    private static List<Task<Object>> objectsOf(String workload) {
        return switch (workload) {
            case AgentSuite.JSOUP ->
                List.of(
                        () -> Jsoup.parse(PAGE),
                        () -> Jsoup.parse(PAGE).select("a"),
                        () -> Jsoup.parse(PAGE).expectFirst("a"),
                        () -> Jsoup.parse(PAGE).expectFirst("a").attributes(),
                        () -> new TextNode("text"));
            case AgentSuite.GSON ->
                List.of(
                        LinkedTreeMap::new,
                        () -> new JsonReader(new StringReader(JSON)),
                        () -> new JsonWriter(new StringWriter()));
            default ->
                List.of(
                        BytesRef::new,
                        () -> new ScoreDoc(0, 0),
                        ByteBuffersDirectory::new,
                        () -> new TextField("body", "text", Field.Store.NO),
                        () -> new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig()));
        };
    }

    private static void jsoup() {
        Document document = Jsoup.parse(PAGE);
        Load.check(document.select("li.item > a[href] b").size() == ITEMS, "the number of links");
        Load.check(document.outerHtml().length() > document.text().length(), "the page's length");
    }

    private static void gson() {
        JsonElement tree = JsonParser.parseString(JSON);
        int sum = 0;
        for (JsonElement item : tree.deepCopy().getAsJsonArray()) {
            sum += item.getAsJsonObject().get("id").getAsInt();
        }
        Load.check(sum == ITEMS * (ITEMS - 1) / 2 && tree.toString().equals(JSON), "the tree");
    }

    private static void lucene() throws IOException {
        try (Directory directory = new ByteBuffersDirectory()) {
            try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
                for (String text : TEXTS) {
                    writer.addDocument(List.of(new TextField("body", text, Field.Store.NO)));
                }
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                ScoreDoc[] hits =
                        new IndexSearcher(reader).search(new TermQuery(new Term("body", "word0")), ITEMS).scoreDocs;
                Load.check(hits.length == ITEMS, "the number of hits");
            }
        }
    }
}
