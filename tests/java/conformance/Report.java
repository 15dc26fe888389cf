// Prints how an action ends, for the programs that try many things in turn.
final class Report {
    interface Action { Object run() throws Throwable; }
    interface Effect { void run() throws Throwable; }

    static void show(String title, Action action) { System.out.println(title + ": " + outcome(action, true)); }
    static void attempt(String title, Effect effect) { show(title, () -> { effect.run(); return "done"; }); }

    // For errors whose wording is each VM's own.
    static void showKind(String title, Action action) { System.out.println(title + ": " + outcome(action, false)); }

    private static String outcome(Action action, boolean withMessages) {
        String text = "";
        try {
            Object result = action.run();
            text = result instanceof Object[] array ? java.util.Arrays.deepToString(array) : String.valueOf(result);
        } catch (Throwable thrown) {
            for (Throwable t = thrown; t != null; t = t.getCause())
                text += " ! " + (withMessages ? t : t.getClass().getName());
        }
        return text.replaceAll("(@|/0x)(0x)?\\p{XDigit}{5,}", "$1").replaceAll("Lambda\\$\\d+", "Lambda");
    }
}
