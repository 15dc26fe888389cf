// Floating point in locals and arrays: a fractal, heat diffusion and a Monte Carlo estimate.
public class Numerics {
    static int fractal(int size) {
        int inside = 0;
        for (int row = 0; row < size; row++)
            for (int column = 0; column < size; column++) {
                double cx = 2.0 * column / size - 1.5, cy = 2.0 * row / size - 1.0, x = 0, y = 0;
                int step = 0;
                for (; step < 60 && x * x + y * y <= 4.0; step++) {
                    double next = x * x - y * y + cx;
                    y = 2 * x * y + cy;
                    x = next;
                }
                if (step == 60) inside++;
            }
        return inside;
    }

    static double diffuse(int n, int rounds) {
        double[][] heat = new double[n][n];
        for (int i = 0; i < n; i++) heat[0][i] = 100;
        for (int round = 0; round < rounds; round++)
            for (int i = 1; i < n - 1; i++)
                for (int j = 1; j < n - 1; j++)
                    heat[i][j] = 0.25 * (heat[i - 1][j] + heat[i + 1][j] + heat[i][j - 1] + heat[i][j + 1]);
        return heat[n / 8][n / 2];
    }

    static long state = 88172645463325252L;

    static float random() {
        state ^= state << 13;
        state ^= state >>> 7;
        state ^= state << 17;
        return (state >>> 40) / 16777216f;
    }

    public static void main(String[] args) {
        int hits = 0;
        for (int i = 0; i < 2_000_000; i++) {
            float x = random(), y = random();
            if (x * x + y * y < 1) hits++;
        }
        System.out.println(fractal(450) + " " + diffuse(120, 400) + " " + hits);
    }
}
