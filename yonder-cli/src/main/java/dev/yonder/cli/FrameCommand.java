package dev.yonder.cli;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.JsonOutput;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.FrameReader;
import dev.yonder.wire.MemoryBudget;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "frame",
        description = "Show saved frames, one line of JSON each, or check them.",
        footerHeading = "%nExamples:%n",
        footer = {"  yonder frame episode.frames", "  yonder frame --check episode.frames"})
final class FrameCommand extends Subcommand {
    private static final int SHOWN_ELEMENTS = 64;

    @Parameters(paramLabel = "FILE", description = "Frames as Wire.dumps writes them, end to end; - is standard input.")
    Path file = Path.of("-");

    @Option(names = "--check", description = "Print only how many frames there are.")
    boolean check;

    @Option(
            names = "--full",
            description = "Also show the elements of arrays that have more than " + SHOWN_ELEMENTS + ".")
    boolean full;

    @Option(names = "--max-frame-size", paramLabel = "BYTES", description = "Limit one frame. Default: 256 MiB.")
    long maxFrameSize = Dialect.UNIENV.maxFrameSize();

    private long frames;
    private long frameStart;

    @Override
    public void run() {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file);
                FrameReader reader = new FrameReader(
                        Dialect.UNIENV.withMaxFrameSize(maxFrameSize), new MemoryBudget(Long.MAX_VALUE))) {
            read(in, reader);
        } catch (IOException e) {
            throw Problem.file("read " + file, e);
        } catch (WireException e) {
            String place = file + ", frame " + (frames + 1) + " at byte " + frameStart;
            throw new Problem(Exit.FAILED, place + ": " + e.getMessage(), e);
        }
        if (check) {
            out().println(frames + (frames == 1 ? " valid frame, " : " valid frames, ") + frameStart + " bytes");
        }
    }

    /** A header starts with a count of four bytes, whose highest is zero in any frame that could be read. */
    private static boolean isText(byte[] start, int length) {
        return length >= Integer.BYTES
                && IntStream.range(0, Integer.BYTES).allMatch(i -> start[i] >= ' ' || Character.isWhitespace(start[i]));
    }

    private void read(InputStream in, FrameReader reader) throws IOException {
        byte[] chunk = new byte[1 << 16];
        long offset = 0;
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            if (offset == 0 && isText(chunk, count)) {
                throw new WireException(
                        "it starts as text, where a frame's header is expected; write it with Wire.dumps");
            }
            ByteBuffer source = ByteBuffer.wrap(chunk, 0, count);
            while (source.hasRemaining() && reader.read(source)) {
                String dropped = reader.dropped();
                if (dropped != null) {
                    throw new WireException(dropped);
                }
                Object value = reader.take();
                if (!check) {
                    JsonOutput.printlnWithShapes(value, full ? Long.MAX_VALUE : SHOWN_ELEMENTS, out());
                }
                frames++;
                frameStart = offset + source.position();
            }
            offset += count;
        }
        if (reader.isMidFrame() || frames == 0) {
            throw new WireException(
                    offset == 0 ? "the file is empty" : "the file ends " + (offset - frameStart) + " bytes into it");
        }
    }
}
