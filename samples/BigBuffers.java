// Compacting moves every live byte that lies above a hole, and sweeping moves none. With few objects, all large and of
// one size, there is little to mark, and each hole fits the next request. Fragmentation.java shows the other side.
public class BigBuffers {
    public static void main(String[] args) {
        byte[][] frames = new byte[256][];
        for (int i = 0; i < 12_000; i++) frames[i % frames.length] = new byte[256 << 10];
        System.out.println("The last " + frames.length + " frames are kept.");
    }
}
