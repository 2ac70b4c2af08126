package dev.yonder.cli.stubs;

import static dev.yonder.cli.stubs.PythonTypes.ANY;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The stub of one class, with those nested in it. */
final class ClassStub {
    private static final Pattern LOOSE = Pattern.compile("Any|SupportsFloat");

    private final Class<?> type;
    private final PythonTypes types;
    private final List<String> ownVariables = new ArrayList<>();

    /** What each type variable of the class and of its supertypes stands for here. */
    private final Map<TypeVariable<?>, String> variables = new HashMap<>();

    private final List<String> body = new ArrayList<>();

    private ClassStub(Class<?> type, PythonTypes types) {
        this.type = type;
        this.types = types;
        for (TypeVariable<?> variable : type.getTypeParameters()) {
            String inPackage = type.getName().substring(type.getName().lastIndexOf('.') + 1);
            ownVariables.add(("_" + inPackage + "_" + variable.getName()).replace('$', '_'));
            variables.put(variable, ownVariables.get(ownVariables.size() - 1));
        }
    }

    /** Returns its lines, and adds the names of the type variables that the file must declare to {@code declared}. */
    static List<String> write(Class<?> type, PythonTypes types, List<String> declared) {
        String name = PythonTypes.name(type.getSimpleName());
        ClassStub stub = new ClassStub(type, types);
        declared.addAll(stub.ownVariables);
        List<String> bases = new ArrayList<>();
        try {
            bases.addAll(stub.bases());
            stub.addMembers();
        } catch (RefusedException | LinkageError | TypeNotPresentException unreadable) {
            bases.add(ANY);
        }
        if (!stub.ownVariables.isEmpty()) {
            bases.add("_t.Generic" + stub.ownVariables);
        }
        for (Class<?> nested : nestedIn(type)) {
            stub.body.addAll(write(nested, types, declared));
        }
        List<String> lines = new ArrayList<>(List.of("class " + name + "(" + String.join(", ", bases) + "):"));
        (stub.body.isEmpty() ? List.of("...") : stub.body).forEach(line -> lines.add("    " + line));
        return lines;
    }

    static List<Class<?>> nestedIn(Class<?> type) {
        return Members.nestedClasses(type).stream()
                .filter(nested -> PythonTypes.hasStub(nested) && nested.getDeclaringClass() == type)
                .sorted(comparing(Class::getName))
                .toList();
    }

    private List<String> bases() {
        Map<Class<?>, String> parents = new LinkedHashMap<>();
        bind(type, parents, /* isNearest= */ true);
        // Python needs one order of all supertypes, which those that others imply would only contradict.
        List<String> bases = new ArrayList<>();
        parents.forEach((parent, text) -> {
            if (parents.keySet().stream().noneMatch(other -> other != parent && parent.isAssignableFrom(other))) {
                bases.add(text);
            }
        });
        if (bases.isEmpty() && type != Object.class) {
            bases.add(types.stubOf(Object.class));
        }
        if (PythonSide.BASES.containsKey(type.getName())) {
            bases.add(PythonSide.BASES.get(type.getName()));
        }
        return bases;
    }

    /** Binds the variables of all supertypes, and collects the nearest of those that have a stub. */
    private void bind(Class<?> child, Map<Class<?>, String> parents, boolean isNearest) {
        for (Type written : Members.genericSupertypes(child)) {
            Class<?> parent = JavaType.of(written).raw();
            if (written instanceof ParameterizedType generic) {
                for (int i = 0; i < generic.getActualTypeArguments().length; i++) {
                    String argument = types.result(generic.getActualTypeArguments()[i], variables);
                    variables.putIfAbsent(parent.getTypeParameters()[i], argument);
                }
            }
            boolean hasStub = PythonTypes.hasStub(parent);
            if (isNearest && hasStub) {
                parents.putIfAbsent(parent, types.stubOf(parent) + types.arguments(written, variables));
            }
            bind(parent, parents, isNearest && !hasStub);
        }
    }

    private void addMembers() {
        List<Constructor<?>> constructors = Members.declaredConstructors(type).stream()
                .filter(each -> (each.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .toList();
        addOverloads("__init__", constructors);
        body.add("class_: _t.ClassVar[" + ANY + "]");

        Map<String, List<Method>> methods = Members.methods(type).stream()
                .filter(method -> PythonTypes.isName(method.getName()) && !PythonSide.takesOver(type, method.getName()))
                .filter(method -> !(Members.owner(method) == Object.class && isForMonitors(method)))
                .collect(groupingBy(Method::getName, TreeMap::new, toList()));
        for (Field field : Members.fields(type)) {
            if (isOwn(field) && PythonTypes.isName(field.getName()) && !methods.containsKey(field.getName())) {
                String text = types.result(Members.typeOf(field), variables);
                body.add(PythonTypes.name(field.getName()) + ": "
                        + (isStatic(field) ? "_t.ClassVar[" + text + "]" : text));
            }
        }
        methods.forEach(this::addMethod);
        if (type.isAnnotationPresent(FunctionalInterface.class) && type != Comparable.class) {
            body.add("def __call__(self, *args: " + ANY + ") -> " + ANY + ": ...");
        }
        for (String line : PythonSide.MEMBERS.getOrDefault(type.getName(), List.of())) {
            body.add(line.formatted(ownVariables.toArray()));
        }
    }

    /** In Python a method hides all inherited ones of its name, so a class that adds an overload repeats the others. */
    private void addMethod(String javaName, List<Method> all) {
        String name = PythonTypes.name(javaName);
        // A bridge is all that a class shows of a method that it inherits from one that is not public.
        List<Method> overloads = all.stream()
                .filter(method -> !method.isBridge()
                        || all.stream()
                                .noneMatch(other ->
                                        !other.isBridge() && other.getParameterCount() == method.getParameterCount()))
                .toList();
        if (overloads.stream().noneMatch(this::isOwn)
                && overloads.stream().map(Members::owner).distinct().count() == 1) {
            return;
        }
        Method first = overloads.get(0);
        if (type.isRecord()
                && Arrays.stream(type.getRecordComponents())
                        .anyMatch(part -> part.getName().equals(javaName))) {
            Method accessor = overloads.stream()
                    .filter(each -> each.getParameterCount() == 0)
                    .findFirst()
                    .orElse(first);
            body.add(name + ": " + types.result(accessor.getGenericReturnType(), variables));
        } else if (overloads.stream().anyMatch(method -> isStatic(method) != isStatic(first))) {
            body.add(name + ": " + ANY);
        } else {
            addOverloads(name, overloads);
        }
    }

    private void addOverloads(String name, List<? extends Executable> overloads) {
        List<Class<?>> nearestFirst = List.copyOf(Classes.supertypes(type));
        Map<String, Executable> byParameters = new HashMap<>();
        overloads.stream()
                .sorted(comparing((Executable each) -> nearestFirst.indexOf(Members.owner(each)))
                        .thenComparing(Executable::toString))
                .forEach(each -> byParameters.putIfAbsent(parameters(each), each));
        // A checker takes the first overload that fits, so the narrow ones go first.
        List<String> ordered = byParameters.keySet().stream()
                .sorted(comparing((String text) -> LOOSE.matcher(text).results().count())
                        .thenComparing(text -> text))
                .toList();
        for (String parameters : ordered) {
            Executable overload = Objects.requireNonNull(byParameters.get(parameters));
            if (ordered.size() > 1) {
                body.add("@_t.overload");
            }
            if (isStatic(overload)) {
                body.add("@_b.staticmethod");
            }
            String result =
                    overload instanceof Method method ? types.result(method.getGenericReturnType(), variables) : "None";
            body.add("def " + name + "(" + parameters + ") -> " + result + ": ...");
        }
    }

    private String parameters(Executable executable) {
        List<String> parts = new ArrayList<>(isStatic(executable) ? List.of() : List.of("self"));
        Parameter[] parameters = executable.getParameters();
        boolean hasNames = Arrays.stream(parameters)
                .allMatch(each -> each.isNamePresent()
                        && PythonTypes.isName(each.getName())
                        && !each.getName().equals("self"));
        for (int i = 0; i < parameters.length; i++) {
            // Two underscores make a parameter positional.
            String name = hasNames ? PythonTypes.name(parameters[i].getName()) : "__arg" + i;
            boolean spreads = parameters[i].isVarArgs();
            parts.add((spreads ? "*" : "") + name + ": " + types.parameter(parameters[i].getType()));
        }
        return String.join(", ", parts);
    }

    /** Whether no other stub has this member. */
    private boolean isOwn(Member member) {
        return Members.owner(member) == type || !PythonTypes.hasStub(Members.owner(member));
    }

    private static boolean isForMonitors(Method method) {
        return method.getName().equals("wait") || method.getName().startsWith("notify");
    }

    private static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }
}
