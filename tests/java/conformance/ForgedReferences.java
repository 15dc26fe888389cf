// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Class files that try to pass an object off as one of another class, most by making one name mean two classes.
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.function.Consumer;
import java.util.function.Function;
import jdk.internal.org.objectweb.asm.*;

public class ForgedReferences implements Opcodes {
    static final String OBJECT = Forge.OBJECT;
    static final int OPEN = ACC_PUBLIC | ACC_STATIC;

    static class Twin {}

    static final String TWIN = "ForgedReferences$Twin";

    // Runs `body` in a hidden class whose file has the name of an ordinary one.
    static void hidden(String title, Consumer<MethodVisitor> body) {
        Forge.Draft draft = new Forge().addClass(TWIN, OBJECT).field(ACC_STATIC, "twin", "L" + TWIN + ";").main(body);
        Report.showKind("hidden: " + title, () -> MethodHandles.lookup()
            .defineHiddenClass(draft.writer.toByteArray(), true).lookupClass().getMethod("run").invoke(null));
    }

    static Twin ordinary() { return new Twin(); }
    static Object take(Twin twin) { return "taken"; }
    static Object takeAll(Twin[] twins) { return "taken"; }

    static void callHere(MethodVisitor code, String name, String type) {
        code.visitMethodInsn(INVOKESTATIC, "ForgedReferences", name, type, false);
    }

    static void hiddenClasses() {
        hidden("as itself", code -> {
            Forge.construct(code, TWIN);
            code.visitTypeInsn(CHECKCAST, TWIN);
            code.visitMethodInsn(INVOKEVIRTUAL, TWIN, "getClass", "()Ljava/lang/Class;", false);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Class", "getModule", "()Ljava/lang/Module;", false);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Module", "getName", "()Ljava/lang/String;", false);
        });
        hidden("as an argument", code -> {
            Forge.construct(code, TWIN);
            callHere(code, "take", "(L" + TWIN + ";)Ljava/lang/Object;");
        });
        hidden("in an array", code -> {
            code.visitInsn(ICONST_1);
            code.visitTypeInsn(ANEWARRAY, TWIN);
            callHere(code, "takeAll", "([L" + TWIN + ";)Ljava/lang/Object;");
        });
        hidden("in a field", code -> {
            Forge.construct(code, TWIN);
            code.visitFieldInsn(PUTSTATIC, TWIN, "twin", "L" + TWIN + ";");
            code.visitLdcInsn("stored");
        });
        hidden("its twin as a receiver", code -> {
            callHere(code, "ordinary", "()L" + TWIN + ";");
            code.visitMethodInsn(INVOKEVIRTUAL, TWIN, "getClass", "()Ljava/lang/Class;", false);
        });
    }

    static void falseAccessors() {
        for (String superclass : new String[] {"MagicAccessorImpl", "MethodAccessorImpl"}) {
            Forge forge = new Forge();
            forge.addClass("F", "jdk/internal/reflect/" + superclass).main(code -> code.visitLdcInsn("trusted"));
            Report.showKind("extends " + superclass, () -> forge.run("F"));
        }
    }

    static void lambda(MethodVisitor code, String name, String site, String erased, String body, String instantiated) {
        String type = methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class,
            MethodType.class, MethodHandle.class, MethodType.class).toMethodDescriptorString();
        code.visitInvokeDynamicInsn(name, site,
            new Handle(H_INVOKESTATIC, "java/lang/invoke/LambdaMetafactory", "metafactory", type, false),
            Type.getType(erased), new Handle(H_INVOKESTATIC, "F", "body", body, false), Type.getType(instantiated));
    }

    static Forge.Draft withBody(Forge forge, String type) {
        return forge.addClass("F", OBJECT).method(OPEN, "body", type, code -> {
            code.visitLdcInsn("called");
            code.visitInsn(ARETURN);
        });
    }

    // Lambda classes are numbered in order, so a program can give an ordinary class the name of the next one.
    @SuppressWarnings("unchecked")
    static Object lambdaNamedLikeItsParameter() throws Throwable {
        int previous = 0;
        for (int round = 0; round < 3; round++) {
            String name = "F$$Lambda$" + (previous + 1), type = "(L" + name + ";)Ljava/lang/Object;";
            Forge forge = new Forge();
            forge.addClass(name, OBJECT);
            withBody(forge, type).main(code -> lambda(code, "apply", "()Ljava/util/function/Function;",
                "(Ljava/lang/Object;)Ljava/lang/Object;", type, type));
            try {
                var function = (Function<Object, Object>) forge.run("F");
                String made = function.getClass().getName();
                previous = Integer.parseInt(made.substring("F$$Lambda$".length(), made.indexOf('/')));
                return function.apply(function);
            } catch (ClassCastException | InternalError refused) {
                // By the cast to the parameter's type, or by the verifier when the JDK writes the class.
            }
        }
        return "refused";
    }

    static Object lambdaNamedLikeItsFactory() throws Throwable {
        Forge forge = new Forge();
        forge.addInterface("I");
        String site = "(Ljava/lang/Object;)LI;", body = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
        forge.addClass("F", OBJECT).method(OPEN, "body", body, code -> Forge.emit(code, ACONST_NULL, ARETURN)).main(code -> {
            code.visitLdcInsn("captured");
            lambda(code, "get$Lambda", site, site, body, site);
        });
        return forge.loadClass("I").isInstance(forge.run("F"));
    }

    // C inherits a default method from a loader that has another T.
    static Object handleToInheritedDefault() throws Throwable {
        Forge parent = new Forge(), child = new Forge(parent);
        parent.addClass("T", OBJECT);
        parent.addInterface("I").method(ACC_PUBLIC, "f", "(LT;)V", code -> code.visitInsn(RETURN));
        child.addClass("T", OBJECT);
        child.addClass("C", OBJECT, "I").main(code -> code.visitMethodInsn(
            INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", "()Ljava/lang/invoke/MethodHandles$Lookup;", false));
        Class.forName("T", false, parent);
        var lookup = (MethodHandles.Lookup) child.run("C");
        return lookup.findVirtual(lookup.lookupClass(), "f", methodType(void.class, Class.forName("T", false, child)));
    }

    public static void main(String[] args) {
        hiddenClasses();
        falseAccessors();
        Report.showKind("lambda named like its parameter", ForgedReferences::lambdaNamedLikeItsParameter);
        Report.showKind("handle to an inherited default", ForgedReferences::handleToInheritedDefault);
        Report.showKind("lambda named like its factory", ForgedReferences::lambdaNamedLikeItsFactory);
    }
}
