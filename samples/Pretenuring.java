// Copying a large object is dear, so one above PretenureSizeThreshold is born in the tenured generation. There is no
// pause: see where the 4 MB are in the summary at exit, with and without the flag.
//
//   tenure -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 -XX:PretenureSizeThreshold=3145728 '-Xlog:gc*' Pretenuring
public class Pretenuring {
    public static void main(String[] args) {
        byte[] large = new byte[4 * 1024 * 1024];
    }
}
