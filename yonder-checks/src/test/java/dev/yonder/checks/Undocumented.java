package dev.yonder.checks;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Finds the public types, methods and fields that have no Javadoc. Overrides inherit theirs. */
final class Undocumented extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final List<String> found = new ArrayList<>();

    private Undocumented(Trees trees) {
        this.trees = trees;
    }

    static List<String> in(List<Path> sources) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    javac.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            Undocumented scanner = new Undocumented(Trees.instance(task));
            for (CompilationUnitTree unit : task.parse()) {
                scanner.scan(unit, null);
            }
            return scanner.found;
        }
    }

    @Override
    public Void visitClass(ClassTree type, Void nothing) {
        return check(type.getModifiers(), type.getSimpleName()) ? scan(type.getMembers(), null) : null;
    }

    @Override
    public Void visitMethod(MethodTree method, Void nothing) {
        if (!method.getModifiers().toString().contains("@Override")) {
            check(method.getModifiers(), method.getName());
        }
        return null;
    }

    @Override
    public Void visitVariable(VariableTree field, Void nothing) {
        // An enum's comment says what its constants are.
        if (owner().getKind() != Tree.Kind.ENUM) {
            check(field.getModifiers(), field.getName());
        }
        return null;
    }

    /** Returns whether users can see the declaration. */
    private boolean check(ModifiersTree modifiers, CharSequence name) {
        Set<Modifier> flags = modifiers.getFlags();
        boolean visible = flags.contains(Modifier.PUBLIC)
                || flags.contains(Modifier.PROTECTED)
                || (owner().getKind() == Tree.Kind.INTERFACE && !flags.contains(Modifier.PRIVATE));
        if (visible && trees.getDocComment(getCurrentPath()) == null) {
            CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
            long start = trees.getSourcePositions()
                    .getStartPosition(unit, getCurrentPath().getLeaf());
            found.add(Checkout.ROOT.relativize(Path.of(unit.getSourceFile().getName())) + ":"
                    + unit.getLineMap().getLineNumber(start) + " " + name);
        }
        return visible;
    }

    private Tree owner() {
        return getCurrentPath().getParentPath().getLeaf();
    }
}
