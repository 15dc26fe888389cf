// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// A synchronized method gives up its own monitor, so its return throws. The handler around the instruction before the
// return must not catch that: it would read an int as a String.
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.org.objectweb.asm.*;

public class FoldedReturn implements Opcodes {
    static byte[] forge() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_PUBLIC, "Forged", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC | ACC_SYNCHRONIZED, "run",
                "(Ljava/lang/String;)V", null, null);
        Label start = new Label(), end = new Label(), handler = new Label();
        code.visitTryCatchBlock(start, end, handler, null);
        code.visitLdcInsn(Type.getObjectType("Forged"));
        code.visitInsn(MONITOREXIT);
        code.visitIntInsn(SIPUSH, 4660);
        code.visitLabel(start);
        code.visitVarInsn(ISTORE, 0);
        code.visitLabel(end);
        code.visitInsn(RETURN);
        code.visitLabel(handler);
        code.visitFrame(F_FULL, 1, new Object[] {"java/lang/String"}, 1, new Object[] {"java/lang/Throwable"});
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
        code.visitInsn(RETURN);
        code.visitMaxs(2, 1);
        return writer.toByteArray();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        try {
            MethodHandles.lookup().defineClass(forge()).getMethod("run", String.class).invoke(null, "text");
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause().getClass());
        }
    }
}
