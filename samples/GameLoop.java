// A game has a few milliseconds for each frame, so the longest pause matters and the total hardly does. A pause that
// traces or copies takes longer the more there is alive. ZGC does both beside the program.
public class GameLoop {
    /** A square of the world, divided into four until the depth runs out. */
    record Tile(Tile a, Tile b, Tile c, Tile d) {
        static Tile create(int depth) {
            if (depth == 0) return null;
            return new Tile(create(depth - 1), create(depth - 1), create(depth - 1), create(depth - 1));
        }
    }

    public static void main(String[] args) {
        Tile[] world = new Tile[512];
        for (int i = 0; i < world.length; i++) world[i] = Tile.create(6);

        long slowest = 0;
        for (int frame = 0; frame < 10_000; frame++) {
            long start = System.nanoTime();
            world[frame % world.length] = Tile.create(6);
            slowest = Math.max(slowest, System.nanoTime() - start);
        }
        System.err.printf("The slowest frame took %.1f ms.%n", slowest / 1e6);
    }
}
