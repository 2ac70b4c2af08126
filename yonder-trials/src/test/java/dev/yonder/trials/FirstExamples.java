package dev.yonder.trials;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.yonder.api.Task;
import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** The first program that anyone writes with each of seven libraries. Each notes what it would print. */
final class FirstExamples {
    final List<Object> printed = new ArrayList<>();

    private final Path home;
    private final Maker maker;

    /** Evaluates an expression that could be called the example's main object, here or in a worker. */
    interface Maker {
        <T> T make(String name, Task<T> expression) throws Exception;
    }

    FirstExamples(Path home, Maker maker) {
        this.home = home;
        this.maker = maker;
    }

    void lucene() throws Exception {
        Path index = home.resolve("index");
        Analyzer analyzer = new StandardAnalyzer();
        try (Directory directory = maker.make("directory", () -> FSDirectory.open(index))) {
            IndexWriterConfig config = new IndexWriterConfig(analyzer);
            try (IndexWriter writer = maker.make("writer", () -> new IndexWriter(directory, config))) {
                for (String line : List.of("The heron stands still", "A heron and a heron", "No bird here")) {
                    var document = new org.apache.lucene.document.Document();
                    document.add(new TextField("body", line, Field.Store.YES));
                    writer.addDocument(document);
                }
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                IndexSearcher searcher = maker.make("searcher", () -> new IndexSearcher(reader));
                Query query = new QueryParser("body", analyzer).parse("heron");
                TopDocs top = searcher.search(query, 10);
                print(top.totalHits.value);
                StoredFields stored = searcher.storedFields();
                for (ScoreDoc hit : top.scoreDocs) {
                    print(hit.score + " " + stored.document(hit.doc).get("body"));
                }
            }
        }
    }

    void pdfbox() throws Exception {
        File file = home.resolve("hello.pdf").toFile();
        try (PDDocument document = maker.make("new", () -> new PDDocument())) {
            PDPage page = new PDPage();
            document.addPage(page);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.beginText();
                content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA_BOLD), 12);
                content.newLineAtOffset(100, 700);
                content.showText("Good morning");
                content.endText();
            }
            document.save(file);
        }
        try (PDDocument document = maker.make("loaded", () -> Loader.loadPDF(file))) {
            print(document.getNumberOfPages());
            print(new PDFTextStripper().getText(document));
        }
    }

    void poi() throws Exception {
        File file = home.resolve("prices.xlsx").toFile();
        try (Workbook workbook = maker.make("new", () -> new XSSFWorkbook());
                OutputStream out = new FileOutputStream(file)) {
            Sheet sheet = workbook.createSheet("Prices");
            Font bold = workbook.createFont();
            bold.setBold(true);
            CellStyle style = workbook.createCellStyle();
            style.setFont(bold);
            Row row = sheet.createRow(0);
            row.createCell(0).setCellValue("Tea");
            row.getCell(0).setCellStyle(style);
            row.createCell(1).setCellValue(2.5);
            row.createCell(2).setCellFormula("B1*4");
            workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
            workbook.write(out);
        }
        try (Workbook workbook = maker.make("loaded", () -> WorkbookFactory.create(file))) {
            for (Row row : workbook.getSheetAt(0)) {
                for (Cell cell : row) {
                    print(cell.getAddress() + " " + cell.getCellType() + " "
                            + new DataFormatter().formatCellValue(cell));
                }
                print(row.getCell(2).getNumericCellValue());
            }
        }
    }

    void jsoup() throws Exception {
        String html = "<title>Birds</title><div id=news><b><a href='/heron' title=Heron>One</a></b>"
                + "<b><a href='/wren' title=Wren>Two</a></b></div>";
        Document document = maker.make("document", () -> Jsoup.parse(html, "https://example.invalid/"));
        print(document.title());
        Elements links = document.select("#news b a");
        for (Element link : links) {
            print(link.attr("title") + " " + link.absUrl("href") + " " + document.equals(link.ownerDocument()));
        }
        links.last().text("Three");
        document.body().appendChild(new Element("p").text("More"));
        print(links.eachText().toString());
        print(document.outerHtml());
    }

    void jgit() throws Exception {
        File directory = home.resolve("repository").toFile();
        try (Git git =
                maker.make("git", () -> Git.init().setDirectory(directory).call())) {
            Files.writeString(directory.toPath().resolve("notes.txt"), "first\n");
            print(git.status().call().getUntracked().toString());
            git.add().addFilepattern("notes.txt").call();
            PersonIdent author = new PersonIdent("Tester", "tester@example.invalid", Instant.EPOCH, ZoneOffset.UTC);
            RevCommit commit = git.commit()
                    .setSign(false)
                    .setAuthor(author)
                    .setCommitter(author)
                    .setMessage("Add notes")
                    .call();
            for (RevCommit logged : git.log().call()) {
                print(logged.getName() + " " + logged.getShortMessage() + " " + logged.equals(commit));
                print(logged.getAuthorIdent().getName());
            }
            try (RevWalk walk = new RevWalk(git.getRepository());
                    TreeWalk tree = new TreeWalk(git.getRepository())) {
                tree.addTree(
                        walk.parseCommit(git.getRepository().resolve("HEAD")).getTree());
                while (tree.next()) {
                    print(tree.getPathString() + " " + tree.getObjectId(0).name());
                }
            }
        }
    }

    void sqlite() throws Exception {
        String url = "jdbc:sqlite:" + home.resolve("birds.db");
        try (Connection connection = maker.make("connection", () -> DriverManager.getConnection(url));
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(30);
            statement.executeUpdate("create table bird (id integer, name text)");
            statement.executeUpdate("insert into bird values (1, 'heron')");
            try (PreparedStatement insert = connection.prepareStatement("insert into bird values (?, ?)")) {
                insert.setInt(1, 2);
                insert.setString(2, "wren");
                print(insert.executeUpdate());
            }
            ResultSet rows = statement.executeQuery("select * from bird");
            while (rows.next()) {
                print(rows.getInt("id") + " " + rows.getString("name"));
            }
        }
    }

    void caffeine() throws Exception {
        LoadingCache<String, String> cache = maker.make(
                "cache",
                () -> Caffeine.newBuilder()
                        .maximumSize(10_000)
                        .expireAfterWrite(Duration.ofMinutes(5))
                        .recordStats()
                        .build(key -> key + key));
        print(cache.get("ab"));
        print(cache.getIfPresent("cd"));
        print(cache.get("cd", key -> "computed " + key));
        cache.put("ef", "put");
        cache.invalidate("ab");
        print(new TreeMap<>(cache.getAll(List.of("cd", "gh"))));
        print(new TreeMap<>(cache.asMap()));
        print(cache.stats().hitCount() + " " + cache.stats().missCount());
    }

    private void print(Object line) {
        printed.add(line);
    }
}
