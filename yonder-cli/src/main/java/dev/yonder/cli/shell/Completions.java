package dev.yonder.cli.shell;

import dev.yonder.api.Member;
import dev.yonder.api.RemoteObject;
import dev.yonder.cli.output.Descriptions;
import dev.yonder.protocol.PeerText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** What Tab offers in the shell. Members came with their objects, so it makes no call. */
public final class Completions implements Completer {
    private final Interpreter interpreter;

    public Completions(Interpreter interpreter) {
        this.interpreter = interpreter;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        boolean startsCall = line.wordIndex() == 0
                || (line.wordIndex() == 2 && line.words().get(1).equals("="));
        int dot = word.indexOf('.');
        if (word.startsWith(":") && line.wordIndex() == 0) {
            Interpreter.COMMANDS.forEach(command -> candidates.add(new Candidate(command)));
        } else if (word.startsWith("$") && dot < 0) {
            interpreter
                    .names()
                    .keySet()
                    .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, !startsCall)));
        } else if (startsCall && dot < 0) {
            addMembers(interpreter.root(), "", candidates);
        } else if (startsCall && interpreter.names().get(word.substring(0, dot)) instanceof RemoteObject object) {
            addMembers(object, word.substring(0, dot + 1), candidates);
        }
    }

    private static void addMembers(RemoteObject object, String prefix, List<Candidate> candidates) {
        Set<String> seen = new HashSet<>();
        for (Member member : Descriptions.members(object)) {
            String name = PeerText.printable(member.name());
            if (seen.add(name)) {
                candidates.add(new Candidate(
                        prefix + name, name, null, PeerText.printable(member.declaration()), null, null, true));
            }
        }
    }
}
