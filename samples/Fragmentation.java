// A collector that does not move objects can have plenty of memory free, and still no room for one large array.
//
//   tenure -XX:+UseConcMarkSweepGC -Xms64m -Xmx64m -Xmn4m -XX:PretenureSizeThreshold=16k
//          -XX:+ExplicitGCInvokesConcurrent -Xlog:gc,gc+freelist Fragmentation
//
// Step 4 ends in "Pause Full". Add -XX:+CMSIncrementalCompaction, and watch the largest chunk grow in step 3 instead.
public class Fragmentation {
    public static void main(String[] args) {
        System.out.println("1. Blocks of 32 KB fill the old generation.");
        byte[][] blocks = new byte[1_792][];
        for (int i = 0; i < blocks.length; i++) blocks[i] = new byte[32 << 10];

        System.out.println("2. Seven of every eight are dropped. The rest are spread all over it.");
        for (int i = 0; i < blocks.length; i++) {
            if (i % 8 != 0) blocks[i] = null;
        }

        System.out.println("3. Concurrent cycles free 49 MB, in holes of 224 KB.");
        for (int i = 0; i < 3; i++) System.gc();

        System.out.println("4. An array of 5 MB needs one hole.");
        blocks[1] = new byte[5 << 20];
    }
}
