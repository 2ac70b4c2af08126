package dev.yonder.cli.shell;

import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.RemoteRecord;
import dev.yonder.cli.call.Argument;
import dev.yonder.cli.call.MemberCall;
import dev.yonder.cli.call.Target;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.JsonOutput;
import dev.yonder.cli.format.Npy;
import dev.yonder.cli.output.Descriptions;
import dev.yonder.cli.output.ResultCopier;
import dev.yonder.protocol.PeerText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the lines of the shell, and keeps the results that have names. */
public final class Interpreter {
    static final List<String> COMMANDS = List.of(":describe", ":help", ":names", ":quit", ":save");

    static final String HELP = """
            METHOD ARG...          call a method of the served object, or read a field
            $NAME.METHOD ARG...    the same on an earlier result
            NAME = METHOD ARG...   name the result; the last one is also $_, and the served object $root
            $NAME.FIELD = ARG      write a field
            CLASS.METHOD ARG...    call a static method, or new, if the server trusts its peers; fields likewise
            $NAME                  show a result, as it is now
            :describe [$NAME]      list members; of a class with :describe CLASS
            :names                 list the named results
            :save $NAME FILE.npy   save an array
            :quit                  leave, as Ctrl-D does; Ctrl-C gives up on a call
            An ARG is a word, "a string", JSON, @FILE or $NAME.""";

    private final Connection connection;
    private final RemoteObject root;
    private final PrintWriter out;
    private final Map<String, @Nullable Object> names = new LinkedHashMap<>();

    public Interpreter(Connection connection, PrintWriter out) {
        this.connection = connection;
        this.root = connection.root();
        this.out = out;
        names.put("$root", root);
    }

    public RemoteObject root() {
        return root;
    }

    /** Each name has its {@code $}. */
    Map<String, @Nullable Object> names() {
        return names;
    }

    /** Returns false if the line asks to leave. */
    public boolean run(String line) {
        List<String> words = line.stripLeading().startsWith("#") ? List.of() : Words.split(line);
        if (words.isEmpty()) {
            return true;
        } else if (words.get(0).startsWith(":")) {
            return command(words.get(0), words.subList(1, words.size()));
        } else if (words.size() > 2 && words.get(1).equals("=")) {
            assign(words.get(0), words.subList(2, words.size()));
        } else {
            evaluate(words, "$_");
        }
        return true;
    }

    private boolean command(String command, List<String> words) {
        switch (command + " " + words.size()) {
            case ":quit 0" -> {
                return false;
            }
            case ":help 0" -> out.println(HELP);
            case ":describe 0" -> Descriptions.print(root, out);
            case ":describe 1" ->
                Descriptions.print(
                        words.get(0).startsWith("$") ? object(words.get(0)) : connection.type(words.get(0)), out);
            case ":names 0" ->
                names.forEach((name, value) -> out.println(name + "  " + PeerText.printable(typeOf(value))));
            case ":save 2" -> Npy.save(ResultCopier.local(value(words.get(0))), Path.of(text(words.get(1))));
            default ->
                throw Problem.usage("There is no " + command + " with " + words.size() + " arguments; see :help");
        }
        return true;
    }

    private void assign(String left, List<String> words) {
        if (left.contains(".") && words.size() == 1) {
            MemberCall.ofAssignment(target(left), argument(words.get(0))).run();
        } else if (left.matches("\\$?\\w+") && !left.matches("\\$?root")) {
            evaluate(words, left.startsWith("$") ? left : "$" + left);
        } else {
            throw Problem.usage("Write NAME = METHOD ARG... with a name other than root, or $NAME.FIELD = ARG");
        }
    }

    private void evaluate(List<String> words, String name) {
        String first = words.get(0);
        Object result;
        if (first.startsWith("$") && !first.contains(".") && words.size() == 1) {
            result = value(first);
        } else {
            List<Argument> arguments =
                    words.stream().skip(1).map(this::argument).toList();
            MemberCall call = MemberCall.of(connection, target(first), arguments);
            result = call.run();
            if (call.isVoid(result) && name.equals("$_")) {
                return;
            }
        }
        names.put(name, result);
        names.put("$_", result);
        JsonOutput.println(ResultCopier.local(result), out);
    }

    private Target target(String word) {
        int dot = word.indexOf('.');
        return word.startsWith("$") && dot >= 0
                ? new Target(object(word.substring(0, dot)), word.substring(dot + 1))
                : Target.of(connection, root, word);
    }

    private Argument argument(String word) {
        if (word.startsWith("$")) {
            return new Argument.Ready(value(word));
        }
        return word.startsWith("\"") || word.equals("null")
                ? new Argument.Ready(new Argument.Word(word).value())
                : Argument.ofWord(word);
    }

    private static String text(String word) {
        return word.startsWith("\"") ? String.valueOf(new Argument.Word(word).value()) : word;
    }

    private @Nullable Object value(String name) {
        if (!names.containsKey(name)) {
            throw Problem.usage("There is no " + name + "; the names are " + String.join(", ", names.keySet()));
        }
        return names.get(name);
    }

    private RemoteObject object(String name) {
        if (value(name) instanceof RemoteObject object) {
            return object;
        }
        throw Problem.usage(name + " is a copied value (" + typeOf(value(name)) + "), which has no members to call");
    }

    private static String typeOf(@Nullable Object value) {
        if (value instanceof RemoteObject object) {
            return object.typeName();
        } else if (value instanceof RemoteRecord record) {
            return record.typeName();
        }
        return value == null
                ? "null"
                : value instanceof List
                        ? "List"
                        : value instanceof Map ? "Map" : value.getClass().getSimpleName();
    }
}
