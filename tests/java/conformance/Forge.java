// A class loader for classes that javac would never write, made with the JDK's own copy of ASM.
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;

class Forge extends ClassLoader implements Opcodes {
    static final String OBJECT = "java/lang/Object";
    private final Map<String, Draft> drafts = new HashMap<>();

    static class Draft {
        final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        private final String superclass;

        Draft(int version, int access, String name, String superclass, String... interfaces) {
            this.superclass = superclass;
            writer.visit(version, access, name, null, superclass, interfaces);
        }

        Draft field(int access, String name, String type) {
            writer.visitField(access, name, type, null, null);
            return this;
        }

        Draft method(int access, String name, String type, Consumer<MethodVisitor> body) {
            MethodVisitor code = writer.visitMethod(access, name, type, null, null);
            if (body == null) return this;
            body.accept(code);
            code.visitMaxs(0, 0);
            return this;
        }

        Draft answering(int access, String name, String answer) {
            return method(access, name, "()Ljava/lang/Object;", code -> {
                code.visitLdcInsn(answer);
                code.visitInsn(ARETURN);
            });
        }

        Draft constructor() {
            return method(ACC_PUBLIC, "<init>", "()V", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", "()V", false);
                code.visitInsn(RETURN);
            });
        }

        // The method that run() calls. The body leaves the result on the stack.
        Draft main(Consumer<MethodVisitor> body) {
            return method(
                ACC_PUBLIC | ACC_STATIC, "run", "()Ljava/lang/Object;", body.andThen(code -> code.visitInsn(ARETURN)));
        }
    }

    Forge(ClassLoader parent) { super("forge", parent); }
    Forge() { this(getSystemClassLoader()); }

    Draft add(int version, int access, String name, String superclass, String... interfaces) {
        drafts.put(name, new Draft(version, access, name, superclass, interfaces));
        return drafts.get(name);
    }

    Draft addClass(String name, String superclass, String... interfaces) {
        return add(V17, ACC_PUBLIC | ACC_SUPER, name, superclass, interfaces).constructor();
    }

    Draft addInterface(String name, String... interfaces) {
        return add(V17, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, OBJECT, interfaces);
    }

    // Its own classes come before its parent's.
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Draft draft = drafts.get(name.replace('.', '/'));
        if (draft == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : define(name, draft.writer.toByteArray());
    }

    Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

    Object run(String name) throws Throwable {
        try {
            return loadClass(name).getMethod("run").invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    static void construct(MethodVisitor code, String name) {
        code.visitTypeInsn(NEW, name);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    }

    static void emit(MethodVisitor code, int... opcodes) { for (int opcode : opcodes) code.visitInsn(opcode); }
}
