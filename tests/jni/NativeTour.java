// JNI from a program's own library, with collections in between so that objects move. See native_tour.cpp.
import java.nio.ByteBuffer;
import java.util.Arrays;

public class NativeTour {
    static long total = 1L << 40;
    double share = 0.5;
    String label = "old";

    static class Child extends NativeTour {
        @Override
        String who() {
            return "child";
        }
    }

    String who() {
        return "parent";
    }

    static String show(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        System.gc();
        return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + o;
    }

    static void greet() {
        Thread self = Thread.currentThread();
        System.gc();
        System.out.println(self.getName() + " " + self.isDaemon() + " " + self.getThreadGroup().getName());
    }

    static native String relay(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o);
    static native byte over_loaded(int[] numbers);
    static native float over_loaded(String text);
    static native int registered(int x);
    static native void missing();
    native String[] callBothWays();
    native void changeFields();
    static native void changeArray(int[] numbers);
    static native String middle(String text);
    static native int survivors();
    static native void fail(int how);
    static native ByteBuffer tail(ByteBuffer buffer);
    static native void greetFromNativeThread();

    public static void main(String[] args) {
        System.loadLibrary("native_tour");
        System.out.println(relay(true, (byte) -2, '\uffff', (short) -4, -5, -6L << 40, 7.5f, -8.25, new StringBuilder("nine")));
        System.out.println(over_loaded(new int[200]) + " " + over_loaded("a\0\u20ac") + " " + registered(20));

        NativeTour tour = new Child();
        System.out.println(Arrays.toString(tour.callBothWays()));
        tour.changeFields();
        System.out.println(total + " " + tour.share + " " + tour.label);

        int[] numbers = {1, 2, 3, 4};
        changeArray(numbers);
        System.out.println(Arrays.toString(numbers) + " " + middle("caf\u00e9s") + " " + middle("\u20ac\u20ad\u20ae"));
        System.out.println("survivors " + survivors());
        ByteBuffer whole = ByteBuffer.allocateDirect(8).put(7, (byte) 42);
        System.out.println(tail(whole).get(3) + " " + whole.get(7));
        greetFromNativeThread();

        for (int how = 0; how <= 6; how++) {
            try {
                if (how == 6) missing();
                fail(how);
            } catch (Throwable e) {
                System.out.println(how == 0 || how == 6 ? e : e.getClass());
            }
        }
    }
}
