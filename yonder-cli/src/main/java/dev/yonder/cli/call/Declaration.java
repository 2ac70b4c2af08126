package dev.yonder.cli.call;

import java.util.ArrayList;
import java.util.List;

/** A remote method's declaration, taken apart. The last parameter of a varargs method is its element type. */
record Declaration(String text, List<TypeName> parameters, boolean isVarArgs) {
    /** Reads {@code Item find(String name, int... sizes)}; the result and the names may be left out. */
    static Declaration parse(String declaration) {
        int open = declaration.indexOf('(');
        int close = declaration.lastIndexOf(')');
        List<TypeName> parameters = new ArrayList<>();
        boolean isVarArgs = false;
        for (String parameter :
                TypeName.split(open >= 0 && close > open ? declaration.substring(open + 1, close) : "")) {
            String type = parameter.replaceFirst(" [^ <>,]+$", "");
            isVarArgs = type.endsWith("...");
            parameters.add(new TypeName(isVarArgs ? type.substring(0, type.length() - 3) : type));
        }
        return new Declaration(declaration, parameters, isVarArgs);
    }

    boolean takes(int count) {
        return isVarArgs ? count >= parameters.size() - 1 : count == parameters.size();
    }

    TypeName parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    boolean hasParametersOf(Declaration other) {
        return isVarArgs == other.isVarArgs && rawParameters().equals(other.rawParameters());
    }

    /** Returns the declaration from the method's name on, which is how the owner is asked for this one overload. */
    String selector() {
        return text.substring(text.lastIndexOf(' ', text.indexOf('(')) + 1);
    }

    boolean isVoid() {
        return text.matches("(?s)(void|Completable\\w+<Void>|CompletionStage<Void>) .*");
    }

    private List<String> rawParameters() {
        return parameters.stream().map(TypeName::raw).toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
