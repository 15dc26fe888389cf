import java.lang.management.ManagementFactory;

// Prints the answer to each argument, which asks what the command line did to the VM.
public class Probe {
    public static void main(String[] questions) throws Exception {
        for (String question : questions) System.out.println(answer(question));
    }

    static Object answer(String question) throws Exception {
        return switch (question) {
            case "assertions" -> Probe.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus();
            case "options" -> ManagementFactory.getRuntimeMXBean().getInputArguments();
            case "opened" -> String.class.getDeclaredField("value").trySetAccessible();
            case "depth" -> depth();
            case "gc" -> {
                System.gc();
                yield "collected";
            }
            case "sleep" -> {
                Thread.sleep(60_000);
                yield "slept";
            }
            case "hook" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
                yield "hook added";
            }
            default -> System.getProperty(question);
        };
    }

    static int depth() {
        try {
            return depth() + 1;
        } catch (StackOverflowError expected) {
            return 0;
        }
    }
}
