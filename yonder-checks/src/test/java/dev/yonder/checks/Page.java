package dev.yonder.checks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page of the manual. */
record Page(Path file) {
    private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```(\\w*)\\n(.*?)^ *```");

    /** Code, and the line of the page on which it starts. */
    record Block(int line, String code) {}

    static List<Page> all() {
        List<Page> pages = new ArrayList<>(List.of(new Page(Checkout.ROOT.resolve("README.md"))));
        Checkout.list(Checkout.ROOT.resolve("docs"), ".md").forEach(file -> pages.add(new Page(file)));
        return pages;
    }

    /** The file that declares what this page's fragments take for granted. */
    Path given() {
        return Checkout.ROOT.resolve(
                "yonder-checks/src/test/snippets/" + toString().replace(".md", ".java"));
    }

    List<Block> blocks(String language) {
        String text = read(file);
        List<Block> blocks = new ArrayList<>();
        for (Matcher fence = FENCE.matcher(text); fence.find(); ) {
            if (fence.group(2).equals(language)) {
                int line = (int) text.substring(0, fence.start(3)).lines().count() + 1;
                blocks.add(new Block(line, fence.group(3).indent(-fence.group(1).length())));
            }
        }
        return blocks;
    }

    static String read(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
