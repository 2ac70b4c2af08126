package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniNativePty;
import org.jline.terminal.impl.jni.JniTerminalProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Types at the shell through a pseudo-terminal of the system. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TerminalIT {
    private static final String UP = "\u001bOA";
    private static final String CTRL_D = "\u0004";

    private final Shop shop = new Shop();
    private final StringBuilder screen = new StringBuilder();

    @AutoClose
    private final Server server = Yonder.serve("tcp://127.0.0.1:0", shop);

    private Jar jar;
    private JniNativePty terminal;
    private Process shell;

    @BeforeEach
    void open(@TempDir Path temp) throws IOException {
        jar = Jar.copyTo(temp);
        terminal = (JniNativePty) new JniTerminalProvider().open(null, Size.of(200, 40));
    }

    @AfterEach
    void close() throws Exception {
        shell.destroyForcibly().waitFor();
        terminal.close();
    }

    @Test
    void completesNamesResultsAndRemembers() throws Exception {
        start();
        enter("ad\t5 3\r", "8");
        enter("things = sto\t\r", "[\"bolt\"]");
        enter("$things.isEm\t\r", "false");
        enter("$things.add \"hex nut!\"\r", "true");
        enter("count $thi\t\r", "-2");
        enter("nonsense\r", "yonder: Shop has no member nonsense");
        enter("same {\"a b\": [\"\\\"\\\\\"]}\r", "{\"a b\":[\"\\\"\\\\\"]}");
        enter("$root.visitors = 40\r", "");
        enter("v = visitors\r", "40");
        enter("add $v 1\r", "41");
        type(CTRL_D);
        assertThat(shell.waitFor()).isZero();

        start();
        enter(UP + UP + "\r", "40");
        type(":q\t\r");
        assertThat(shell.waitFor()).isZero();
        assertThat(screen).doesNotContain("WARNING");
    }

    @Test
    void anInterruptEndsTheCallAndALostServerEndsTheShell() throws Exception {
        start();
        type("hang\r");
        shop.waiting.await();
        // This is not the shell's controlling terminal, so Ctrl-C would send it no signal.
        new ProcessBuilder("sh", "-c", "kill -INT " + shell.pid()).start().waitFor();
        enter("", "yonder: Shop.hang");
        enter("add 1 2\r", "3");

        server.close();
        type("add 1 2\r");
        assertThat(shell.waitFor()).isIn(3, 5);
    }

    private void start() throws IOException {
        File device = new File(terminal.getName());
        ProcessBuilder command = jar.command("shell", server.address(), "--history", "history");
        command.environment().put("TERM", "xterm");
        shell = command.redirectInput(device)
                .redirectOutput(device)
                .redirectError(device)
                .start();
        readUntil("Tab completes");
        readUntil("yonder> ");
    }

    /** Types a line, and expects this start of an answer before the next prompt. */
    private void enter(String keys, String answer) throws IOException {
        type(keys);
        String shown = readUntil("\n") + readUntil("yonder> ");
        String plain = shown.replaceAll("\u001b(\\[[?\\d;]*[a-zA-Z]|[=>])|\r", "");
        assertThat(plain).contains("\n" + answer);
    }

    private void type(String keys) throws IOException {
        terminal.getMasterOutput().write(keys.getBytes(UTF_8));
    }

    private String readUntil(String end) throws IOException {
        int start = screen.length();
        while (screen.indexOf(end, start) < 0) {
            screen.append((char) terminal.getMasterInput().read());
        }
        return screen.substring(start);
    }
}
