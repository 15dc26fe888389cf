// Why a heap has generations: most objects die young, and a young pause costs only what survives it.
//
//   tenure -Xms32m -Xmx32m -Xmn10m -Xlog:gc Generations
public class Generations {
    /** A list of small objects, about 6 KB in all. */
    record Order(byte[] item, Order rest) {
        static Order create() {
            Order order = null;
            for (int i = 0; i < 100; i++) order = new Order(new byte[32], order);
            return order;
        }
    }

    public static void main(String[] args) {
        System.out.println("1. Every order is dropped at once. Young pauses find almost nothing alive, and are short.");
        for (int i = 0; i < 5_000; i++) Order.create();

        System.out.println("2. Every third order is kept. Young pauses must copy those, and the heap fills up.");
        Order[] kept = new Order[1_600];
        for (int i = 0; i < 3 * kept.length; i++) kept[i / 3] = Order.create();

        System.out.println("3. New orders replace kept ones, which die old. Only a full pause gets their space back.");
        for (int i = 0; i < 6 * kept.length; i++) kept[i / 3 % kept.length] = Order.create();

        System.out.println("4. The orders are dropped, and System.gc() finds an almost empty heap.");
        kept = null;
        System.gc();
    }
}
