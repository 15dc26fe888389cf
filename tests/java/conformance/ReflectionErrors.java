// What reflection and method-handle lookup say when they refuse, and the less travelled queries of Class.
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

public class ReflectionErrors {
    interface Action { Object run() throws Throwable; }
    interface Named { default String name() { return "default"; } }
    sealed interface Shape permits Square { }
    record Square(int side, List<String> tags) implements Shape, Named { }
    static class Plain implements Named { }

    static double scale(long amount, float factor) { return amount * factor; }

    static void attempt(String what, Action action) {
        try {
            System.out.println(what + " = " + action.run());
        } catch (Throwable e) {
            System.out.println(what + ": " + e + (e.getCause() == null ? "" : " <- " + e.getCause()));
        }
    }

    static void calls() throws Exception {
        Method scale = ReflectionErrors.class.getDeclaredMethod("scale", long.class, float.class);
        attempt("widened", () -> scale.invoke(null, 'a', 2L));
        attempt("narrowed", () -> scale.invoke(null, 1.0, 2f));
        attempt("no box", () -> scale.invoke(null, "1", 2f));
        attempt("null box", () -> scale.invoke(null, null, 2f));
        attempt("too few", () -> scale.invoke(null, 1));
        attempt("receiver", () -> String.class.getMethod("length").invoke(1));
        attempt("polymorphic", () -> MethodHandle.class.getMethod("invokeExact", Object[].class)
            .invoke(MethodHandles.zero(int.class), (Object) new Object[0]));
    }

    static void arrays() {
        attempt("not an array", () -> Array.getLength("text"));
        attempt("not primitive", () -> Array.getInt(new Integer[1], 0));
        attempt("bounds", () -> Array.get(new int[1], 1));
        attempt("wider", () -> Array.getDouble(new char[] {'a'}, 0));
        attempt("narrower", () -> Array.getShort(new char[1], 0));
        attempt("element", () -> { Array.set(new String[1], 0, 1); return "stored"; });
        attempt("unboxed", () -> { Array.set(new int[1], 0, "1"); return "stored"; });
        attempt("into objects", () -> { Array.setInt(new Object[1], 0, 1); return "stored"; });
        attempt("negative", () -> Array.newInstance(int.class, 2, -3));
        attempt("void", () -> Array.newInstance(void.class, 1));
        attempt("no dimensions", () -> Array.newInstance(int.class));
        attempt("too deep", () -> Array.newInstance(int[].class, new int[255]));
    }

    static void lookups(MethodHandles.Lookup lookup) {
        attempt("static", () -> lookup.findStatic(String.class, "length", methodType(int.class)));
        attempt("virtual", () -> lookup.findVirtual(Math.class, "random", methodType(double.class)));
        attempt("absent", () -> lookup.findVirtual(String.class, "absent", methodType(void.class)));
        attempt("field", () -> lookup.findGetter(Square.class, "absent", int.class));
        attempt("inherited", () -> lookup.findVirtual(Plain.class, "name", methodType(String.class)).invoke(new Plain()));
        attempt("revealed", () -> lookup.revealDirect(lookup.findVirtual(Plain.class, "name", methodType(String.class))));
        attempt("of Object", () -> lookup.findVirtual(Named.class, "toString", methodType(String.class)).invoke(new Square(1, null)));
    }

    public static void main(String[] args) throws Exception {
        calls();
        arrays();
        lookups(MethodHandles.lookup());
        for (Class<?> type : List.of(void.class, int[].class, Plain[][].class, Shape.class, Square.class)) {
            System.out.println(type + " " + type.getModifiers() + " " + type.getSuperclass() + " " + List.of(type.getInterfaces())
                + " " + Arrays.toString(type.getPermittedSubclasses()) + " " + Arrays.toString(type.getRecordComponents())
                + " " + type.getNestMembers().length + " " + Object.class.isAssignableFrom(type));
        }
        System.out.println(List.of(Square.class.getDeclaredConstructors()[0].getParameters()));
    }
}
