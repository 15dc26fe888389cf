// Most objects die young. A copying collector never looks at the dead, so emptying eden costs next to nothing, however
// much garbage it held. Serial uses the same eden over and over, and needs no other memory. ZGC collects just in time
// to keep ahead of the program, so the same garbage spreads over most of its heap.
public class ShortLived {
    record Point(double x, double y) {
        Point towards(Point target) {
            return new Point((x + target.x) / 2, (y + target.y) / 2);
        }
    }

    public static void main(String[] args) {
        Point[] corners = {new Point(0, 0), new Point(1, 0), new Point(0, 1)};
        Point walker = corners[0];
        for (int i = 0; i < 30_000_000; i++) walker = walker.towards(corners[i % 3]);
        System.out.printf("The walker ends at %.3f, %.3f.%n", walker.x, walker.y);
    }
}
