// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Bytecode that javac never writes: subroutines, rare instructions, dynamic constants, and code that must be refused.
import java.lang.invoke.*;
import java.util.*;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;

public class ForgedBytecode implements Opcodes {
    static final String OBJECT = Forge.OBJECT;
    static int bootstraps;

    static Forge forge(int version, Consumer<MethodVisitor> body) {
        Forge forge = new Forge();
        forge.add(version, ACC_PUBLIC, "F", OBJECT)
            .constructor()
            .field(ACC_STATIC, "z", "Z")
            .field(ACC_STATIC, "b", "B")
            .method(ACC_STATIC, "narrow", "(I)C",
                code -> {
                    code.visitVarInsn(ILOAD, 0);
                    code.visitInsn(IRETURN);
                })
            .method(ACC_STATIC, "truth", "(I)Z",
                code -> {
                    code.visitVarInsn(ILOAD, 0);
                    code.visitInsn(IRETURN);
                })
            .main(body);
        return forge;
    }

    // Often enough for any translation of hot methods to have its turn.
    static void run(String title, int version, Consumer<MethodVisitor> body) {
        Forge forge = forge(version, body);
        Report.show(title, () -> {
            java.lang.reflect.Method method = forge.loadClass("F").getMethod("run");
            Set<String> results = new TreeSet<>();
            for (int i = 0; i < 1200; i++) results.add(String.valueOf(method.invoke(null)));
            return results;
        });
    }

    static void refuse(String title, Consumer<MethodVisitor> body) {
        for (int version : new int[] {V1_4, V1_6, V17})
            Report.showKind(title + " in " + version, () -> forge(version, body).run("F"));
    }

    // Replaces the top of the stack, which has these types, with a list of it.
    static void collect(MethodVisitor code, String types) {
        String identity =
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";
        code.visitInvokeDynamicInsn("list", "(" + types + ")Ljava/lang/Object;",
            new Handle(H_INVOKESTATIC, "ForgedBytecode", "lister", identity, false));
    }

    public static CallSite lister(MethodHandles.Lookup lookup, String name, MethodType type) throws Exception {
        return new ConstantCallSite(
            lookup.findStatic(Arrays.class, "asList", MethodType.methodType(List.class, Object[].class)).asType(type));
    }

    static void shuffles() {
        Object[][] cases = {{"swap", SWAP, "IS", "SI"}, {"dup_x1", DUP_X1, "SF", "FSF"},
            {"dup_x2", DUP_X2, "ISF", "FISF"}, {"dup_x2", DUP_X2, "JS", "SJS"}, {"dup2", DUP2, "SI", "SISI"},
            {"dup2_x1", DUP2_X1, "FSI", "SIFSI"}, {"dup2_x1", DUP2_X1, "SD", "DSD"},
            {"dup2_x2", DUP2_X2, "SIFS", "FSSIFS"}, {"dup2_x2", DUP2_X2, "SIJ", "JSIJ"},
            {"dup2_x2", DUP2_X2, "DSI", "SIDSI"}, {"dup2_x2", DUP2_X2, "JD", "DJD"}, {"pop2", POP2, "JSI", "J"},
            {"nop", NOP, "I", "I"}};
        for (Object[] c : cases) {
            run((String) c[0], V17, code -> {
                int n = 0;
                for (char type : ((String) c[2]).toCharArray()) {
                    n++;
                    code.visitLdcInsn(Map.of('I', n, 'J', n + 10L, 'F', n + .5f, 'D', n + .25, 'S', "s" + n).get(type));
                }
                code.visitInsn((Integer) c[1]);
                collect(code, ((String) c[3]).replace("S", "Ljava/lang/String;"));
            });
        }
        run("narrowing", V17, code -> {
            for (String[] field : new String[][] {{"z", "Z"}, {"b", "B"}}) {
                code.visitLdcInsn(0x1fe);
                code.visitFieldInsn(PUTSTATIC, "F", field[0], field[1]);
                code.visitFieldInsn(GETSTATIC, "F", field[0], field[1]);
            }
            code.visitLdcInsn(-2);
            code.visitMethodInsn(INVOKESTATIC, "F", "narrow", "(I)C", false);
            code.visitLdcInsn(6);
            code.visitMethodInsn(INVOKESTATIC, "F", "truth", "(I)Z", false);
            code.visitInsn(ICONST_1);
            code.visitIntInsn(NEWARRAY, T_BOOLEAN);
            Forge.emit(code, DUP, ICONST_0, ICONST_3, BASTORE, ICONST_0, BALOAD);
            collect(code, "IIIII");
        });
    }

    static void subroutines() {
        for (int padding : new int[] {0, 33000}) {  // The second needs jsr_w and goto_w.
            run("nested subroutines", V1_1, code -> {
                Label outer = new Label(), inner = new Label(), end = new Label(), tried = new Label(),
                      caught = new Label();
                code.visitTryCatchBlock(tried, caught, caught, null);
                Forge.construct(code, "java/lang/StringBuilder");
                code.visitVarInsn(ASTORE, 0);
                code.visitLdcInsn("kept");
                code.visitVarInsn(ASTORE, 1);
                code.visitJumpInsn(JSR, outer);
                code.visitVarInsn(ALOAD, 1);
                code.visitVarInsn(ASTORE, 3);
                code.visitInsn(ICONST_5);
                code.visitVarInsn(ISTORE, 1);
                code.visitJumpInsn(JSR, outer);
                code.visitIincInsn(1, 1000);
                code.visitJumpInsn(GOTO, end);
                for (int i = 0; i < padding; i++) code.visitInsn(NOP);
                code.visitLabel(outer);
                code.visitVarInsn(ASTORE, 2);
                code.visitLabel(tried);
                Forge.emit(code, ACONST_NULL, ATHROW);
                code.visitLabel(caught);
                code.visitInsn(POP);
                code.visitJumpInsn(JSR, inner);
                code.visitVarInsn(RET, 2);
                code.visitLabel(inner);
                code.visitVarInsn(ASTORE, 300);
                code.visitVarInsn(ALOAD, 0);
                code.visitLdcInsn("inner ");
                code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append",
                    "(Ljava/lang/String;)Ljava/lang/StringBuilder;", false);
                code.visitInsn(POP);
                code.visitVarInsn(RET, 300);
                code.visitLabel(end);
                code.visitVarInsn(ALOAD, 0);
                code.visitVarInsn(ALOAD, 3);
                code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/StringBuilder", "append",
                    "(Ljava/lang/String;)Ljava/lang/StringBuilder;", false);
                code.visitVarInsn(ILOAD, 1);
                code.visitMethodInsn(
                    INVOKEVIRTUAL, "java/lang/StringBuilder", "append", "(I)Ljava/lang/StringBuilder;", false);
            });
        }
        run("locks released out of order", V17, code -> {
            for (int opcode : new int[] {MONITORENTER, MONITOREXIT}) {
                for (String lock : List.of("a", "b")) { code.visitLdcInsn(lock); code.visitInsn(opcode); }
            }
            code.visitInsn(ACONST_NULL);
        });
        Report.showKind("never locked", () -> forge(V17, code -> {
            code.visitLdcInsn("c");
            Forge.emit(code, DUP, MONITOREXIT);
        }).run("F"));
    }

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        bootstraps++;
        if (name.equals("fails")) throw new IllegalStateException(name);
        return name.equals("first") ? arguments[0] : name.equals("none") ? null : Arrays.asList(arguments);
    }

    static ConstantDynamic dynamic(String name, String type, Object... arguments) {
        String descriptor =
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;";
        return new ConstantDynamic(
            name, type, new Handle(H_INVOKESTATIC, "ForgedBytecode", "constant", descriptor, false), arguments);
    }

    static void constants() {
        run("dynamic constants", V17, code -> {
            for (Object constant : List.of(dynamic("first", "J", 1L << 40), dynamic("first", "D", 2.5),
                     dynamic("first", "F", 3), dynamic("none", "Ljava/lang/Object;"),
                     dynamic("all", "Ljava/util/List;", dynamic("first", "I", 7), "s", Type.getType("[I"),
                         Type.getMethodType("(IJ)V"), new Handle(H_PUTSTATIC, "F", "b", "B", false),
                         new Handle(H_NEWINVOKESPECIAL, "F", "<init>", "()V", false),
                         new Handle(H_INVOKEINTERFACE, "java/util/List", "size", "()I", true))))
                code.visitLdcInsn(constant);
            collect(code, "JDFLjava/lang/Object;Ljava/util/List;");
        });
        for (Object bad : List.of(dynamic("fails", "Ljava/lang/Object;"), dynamic("first", "Ljava/lang/String;", 1),
                Type.getMethodType("(LAbsent;)V"), new Handle(H_GETFIELD, "F", "absent", "I", false),
                new Handle(H_INVOKESTATIC, "F", "absent", "()V", false),
                new Handle(H_GETFIELD, "java/lang/String", "value", "[B", false))) {
            Forge forge = forge(V17, code -> code.visitLdcInsn(bad));
            for (int i = 0; i < 2; i++) {
                try { forge.run("F"); } catch (Throwable t) { System.out.println("bad constant: " + t.getClass()); }
            }
        }
        System.out.println("bootstraps " + bootstraps);
    }

    static void refusals() {
        refuse("int as reference", code -> code.visitInsn(ICONST_1));
        refuse("empty stack", code -> Forge.emit(code, POP, ACONST_NULL));
        refuse("half a long", code -> Forge.emit(code, LCONST_0, POP, POP, ACONST_NULL));
        refuse("unset local", code -> code.visitVarInsn(ALOAD, 0));
        refuse("not constructed", code -> code.visitTypeInsn(NEW, "F"));
        refuse("wrong array", code -> {
            code.visitInsn(ICONST_1);
            code.visitIntInsn(NEWARRAY, T_INT);
            Forge.emit(code, ICONST_0, AALOAD);
        });
        refuse("throws a string", code -> { code.visitLdcInsn("s"); code.visitInsn(ATHROW); });
        refuse("wrong receiver", code -> {
            code.visitLdcInsn("s");
            code.visitMethodInsn(INVOKEVIRTUAL, "F", "toString", "()Ljava/lang/String;", false);
        });
        refuse("protected clone", code -> {
            code.visitLdcInsn("s");
            code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;", false);
        });
        refuse("string as interface", code -> {
            code.visitLdcInsn("s");
            code.visitMethodInsn(INVOKEINTERFACE, "java/util/List", "iterator", "()Ljava/util/Iterator;", true);
        });
        refuse("no stack map", code -> {
            Label next = new Label();
            code.visitJumpInsn(GOTO, next);
            code.visitLabel(next);
            code.visitInsn(ACONST_NULL);
        });
        byte[] good = new Forge.Draft(V17, ACC_PUBLIC, "F", OBJECT).constructor().writer.toByteArray();
        for (int length : new int[] {0, 9, good.length - 1, good.length + 1})
            Report.showKind("length", () -> new Forge().define("F", Arrays.copyOf(good, length)));
        for (int version : new int[] {44, 99})
            Report.showKind("version", () -> forge(version, code -> code.visitInsn(ACONST_NULL)).run("F"));
    }

    public static void main(String[] args) {
        shuffles();
        subroutines();
        constants();
        refusals();
    }
}
